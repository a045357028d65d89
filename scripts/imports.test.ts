import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { newFolder } from "../tests/home.fixture";

const ROOT = join(import.meta.dirname, "..");
const LAYERS = [
  ...["web", "cli"].map((name) => `apps/${name}`),
  ..."lab features terminal runner store experiment wording agents games engine models language stats input"
    .split(" ")
    .map((name) => `packages/${name}`),
];
const nameOf = (layer) => layer.split("/")[1];

const UP = "never up";
const INDEX = "only through its index";
const TYPES = "only types";
const CYCLE = "part of a cycle";

/** The rule for features is written out for each depth of folder, so every depth in the repository is tried. */
const depths = ["packages/features/src", "apps/web/src/features"].flatMap((folder) => {
  const files = readdirSync(join(ROOT, folder), { recursive: true }).filter((file) => /\/.*\.tsx?$/.test(file));
  return [...new Set(files.map((file) => file.split("/").length - 2))].map((depth) => [folder, depth]);
});

/** A folder or a file, a line in it, and the words of its refusal if it has one. */
const CASES = [
  ...LAYERS.flatMap((from, row) =>
    LAYERS.filter((to) => to !== from).map((to) => [
      `${from}/src/`,
      `import type { A } from "@ceteris/${nameOf(to)}";`,
      LAYERS.indexOf(to) < row ? UP : null,
    ]),
  ),
  ["packages/store/src/a.test.ts", 'import { a } from "@ceteris/features/study";', UP],
  ["packages/store/src/", 'export { a } from "@ceteris/runner";', UP],
  ["packages/store/src/", 'export * as a from "@ceteris/runner";', UP],
  ["packages/store/src/", 'import "@ceteris/runner";', UP],
  ["packages/store/src/", 'await import("@ceteris/runner");', UP],
  ["packages/store/src/", 'export type A = import("@ceteris/runner").A;', UP],
  ["packages/unlisted/src/", 'import { a } from "@ceteris/input";', UP],
  ["packages/lab/src/", 'import { a } from "@ceteris/unlisted";', UP],
  ["packages/engine/src/", 'import { a } from "../../stats/src/a";', "not by a path"],
  ...depths.flatMap(([folder, depth]) => {
    const [here, top] = [`${folder}/a/${"in/".repeat(depth)}`, "../".repeat(depth)];
    return [
      [here, `import { a } from "${top}../b/file";`, INDEX],
      [here, `import { a } from "${top}../b";`, null],
      [here, `import { a } from "${top || "./"}own/file";`, null],
      [here, `import { a } from "${top}../../shared/file";`, null],
    ];
  }),
  ["apps/web/src/features/a/", 'import { a } from "../../features/b/file";', INDEX],
  ["packages/features/src/a/", 'import { a } from "@ceteris/features/b";', null],
  ["apps/web/src/ui/", 'import type { A } from "../features/a";', "imports no feature"],
  ["apps/web/src/app/", 'import { a } from "../features/a/page";', null],
  ["apps/web/src/", 'import {\n  openLab,\n} from "@ceteris/lab";', TYPES],
  ["apps/web/src/", 'import { type Lab } from "@ceteris/lab";', TYPES],
  ["apps/web/src/", 'export { a } from "@ceteris/engine";', TYPES],
  ["apps/web/src/", 'await import("@ceteris/store");', TYPES],
  ["apps/web/src/", 'export type { A } from "@ceteris/lab";', null],
  ["apps/web/src/", 'import { viewOf } from "@ceteris/engine/transcript";', null],
  ...["engine", "games", "stats"].map((name) => [`packages/${name}/src/`, 'import "node:fs";', "no I/O"]),
  ["packages/stats/src/", 'import "node:crypto";', null],
  ["packages/stats/src/a.test.ts", 'import "node:fs";', null],
  ["packages/input/src/one.ts", 'import type { B } from "./two"; export type A = B[];', CYCLE],
  ["packages/input/src/two.ts", 'import type { A } from "./one"; export type B = A[];', CYCLE],
  ["packages/features/src/x/index.ts", 'import type { B } from "@ceteris/features/y"; export type A = B[];', CYCLE],
  ["packages/features/src/y/index.ts", 'import type { A } from "@ceteris/features/x"; export type B = A[];', CYCLE],
].map(([place, line, words], at) => ({ file: place.endsWith("/") ? `${place}case${at}.ts` : place, line, words }));

let refusals: string[];
beforeAll(() => {
  const root = newFolder();
  const inRoot = (file) => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    return join(root, file);
  };
  for (const file of ["biome.json", ".gitignore", "scripts/imports.grit", "packages/features/package.json"])
    copyFileSync(join(ROOT, file), inRoot(file));
  symlinkSync(join(root, "packages/features"), inRoot("node_modules/@ceteris/features"));
  for (const { file, line } of CASES) writeFileSync(inRoot(file), line);
  const biome = join(ROOT, "node_modules/@biomejs/biome/bin/biome");
  const { stdout } = spawnSync(process.execPath, [biome, "lint", "--reporter=github"], { cwd: root, encoding: "utf8" });
  refusals = stdout
    .split("\n")
    .filter((line) => /^::error title=(plugin|lint\/suspicious\/noImportCycles),/.test(line));
});

it("has a place in the list for every workspace", () => {
  const workspaces = ["apps", "packages"].flatMap((group) =>
    readdirSync(join(ROOT, group)).map((name) => `${group}/${name}`),
  );
  expect(workspaces.filter((workspace) => !LAYERS.includes(workspace))).toEqual(["apps/trainer"]);
});

// Turbo orders the builds, and tells what has changed, by these lists.
it.each(LAYERS)("%s lists just the workspaces that its source imports", (layer) => {
  const { name, dependencies = {} } = JSON.parse(readFileSync(join(ROOT, layer, "package.json"), "utf8"));
  const imported = readdirSync(join(ROOT, layer, "src"), { recursive: true })
    .filter((file) => /(?<!\.test|\.fixture)\.tsx?$/.test(file))
    .flatMap((file) => readFileSync(join(ROOT, layer, "src", file), "utf8").match(/(?<=")@ceteris\/\w+/g) ?? []);
  expect(new Set([name, ...Object.keys(dependencies)])).toEqual(new Set([name, ...imported]));
});

it("refuses each import that breaks a rule, and no other", () => {
  for (const { file, line, words } of CASES) {
    const said = refusals.filter((refusal) => refusal.includes(`${file},`));
    expect.soft(said, `${file}: ${line}`).toEqual(words ? [expect.stringContaining(words)] : []);
  }
});
