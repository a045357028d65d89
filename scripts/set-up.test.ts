// The real scripts, npm and turbo, around a build that only counts how often it ran.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { whileInUse } from "../apps/cli/src/in-use";
import { inRepository, newFolder } from "../tests/home.fixture";

const root = newFolder();
const BUILD = `const fs = require("node:fs");
  for (const folder of ["../../dist", "../web/.next"]) fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync("../web/.next/BUILD_ID", "");
  fs.writeFileSync("../../dist/cli.js", "#!/usr/bin/env node\\n" + fs.readFileSync("main.js"), { mode: 0o755 });
  fs.appendFileSync("../../builds", "+");`;

function place(file) {
  mkdirSync(dirname(join(root, file)), { recursive: true });
  return join(root, file);
}

const edit = (word) => writeFileSync(place("apps/cli/main.js"), `console.log("${word}")`);
const builds = () => readFileSync(place("builds"), "utf8").length;

function shell(command) {
  // With an empty cache every release of npm links the folder anew, and so runs `prepare`.
  const env = { PATH: process.env.PATH, npm_config_cache: newFolder(), npm_config_offline: "true" };
  return spawnSync(command, { cwd: root, env, shell: true, encoding: "utf8" });
}

beforeAll(() => {
  const { name, version, bin, scripts, workspaces, packageManager } = JSON.parse(
    readFileSync(inRepository("package.json"), "utf8"),
  );
  const files = {
    "package.json": { name, version, bin, scripts, workspaces, packageManager },
    "package-lock.json": { lockfileVersion: 3, packages: {} },
    "turbo.json": { tasks: { build: { cache: false } } },
    "apps/cli/package.json": { name: "cli", scripts: { build: "node build.js" } },
  };
  for (const [file, value] of Object.entries(files)) writeFileSync(place(file), JSON.stringify(value));
  writeFileSync(place("apps/cli/build.js"), BUILD);
  for (const file of ["scripts/set-up.mjs", ".gitignore"]) copyFileSync(inRepository(file), place(file));
  symlinkSync(inRepository("node_modules/turbo/bin/turbo"), place("node_modules/.bin/turbo"));
  edit("first");
  expect(shell("npm run build").status).toBe(0);
});

it("touches nothing while the sources are unchanged, even under a server", async () => {
  expect(shell("npx ceteris").stdout).toBe("first\n");
  expect(await whileInUse(async () => shell("npm start --silent").stdout, root)).toBe("first\n");
  expect(builds()).toBe(1);
});

it("builds changed sources only once no process runs from the earlier build", async () => {
  edit("second");
  await whileInUse(async () => {
    expect(shell("npx ceteris")).toMatchObject({ status: 0, stdout: "first\n" });
    expect(shell("npm start")).toMatchObject({ status: 1, stderr: expect.stringContaining(`process ${process.pid} `) });
  }, root);
  expect(builds()).toBe(1);
  expect(shell("npx ceteris").stdout).toBe("second\n");
});

it("builds a missing dashboard, whatever marks killed processes have left", () => {
  const [ended, reused] = [shell("true").pid, process.pid].map((id) => place(`node_modules/.ceteris-running/${id}-a`));
  for (const mark of [ended, reused]) writeFileSync(mark, "");
  utimesSync(reused, 0, 0);
  rmSync(place("apps/web/.next"), { recursive: true });
  expect(shell("npm run build").status).toBe(0);
  expect(builds()).toBe(3);
});
