import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { FEATURES } from "@ceteris/lab";
import { build } from "esbuild";
import { expect, it, onTestFinished } from "vitest";
import { openInstallation, provider } from "../ceteris.fixture";

const ROOT = join(import.meta.dirname, "../..");
const ONE_LINE = `export { feature as poll } from ${JSON.stringify(join(import.meta.dirname, "index.ts"))};`;

/** The command, built with that line added to the list of features. It must lie below the root, to find its packages. */
async function buildWithPolls() {
  mkdirSync(join(ROOT, "node_modules/.cache"), { recursive: true });
  const outdir = mkdtempSync(join(ROOT, "node_modules/.cache/new-kind-"));
  onTestFinished(() => rmSync(outdir, { recursive: true }));
  const withLine = ({ path }) => ({ contents: readFileSync(path, "utf8") + ONE_LINE, loader: "ts" });
  await build({
    entryPoints: { cli: join(ROOT, "apps/cli/src/main.ts") },
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    external: Object.keys(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).dependencies),
    plugins: [{ name: "one line", setup: ({ onLoad }) => onLoad({ filter: /feature-list\.ts$/ }, withLine) }],
  });
  return join(outdir, "cli.mjs");
}

it("a new kind of run takes one folder and one line, and has the whole life of a run", async () => {
  const [cli, standIn] = await Promise.all([buildWithPolls(), provider({})]);
  const { command } = await openInstallation({ cli });
  async function ceteris(...args) {
    const { status, json, stderr } = await command([...args, "--json"], standIn.env);
    return { status, json: json ?? stderr };
  }
  const poll = ["poll", "sums", "standin/any", "1 + 1 = 2", "2 + 2 = 5", "3 + 3 = 6"];

  expect(await ceteris(...poll, "--budget", "0.0000001")).toEqual({ status: 3, json: [null, null, null] });
  expect((await ceteris("estimate", "sums")).json).toMatchObject({ calls: 3, callsLeft: 3 });
  expect((await ceteris("resume", "sums", "--budget", "1")).json).toMatchObject({ status: "done", modelCalls: 3 });
  expect((await ceteris("export", "sums", "--out", "sums", "--minimal")).status).toBe(0);
  expect((await ceteris("delete", "sums", "--yes")).json.goes).toEqual([expect.stringContaining("3 model calls")]);
  expect((await ceteris("import", "sums")).json).toMatchObject([{ kind: "poll", added: true }]);
  expect((await ceteris("list")).json).toMatchObject([{ name: "poll:sums", kind: "poll", status: "done" }]);
  expect(await ceteris(...poll)).toEqual({ status: 0, json: Array(3).fill(expect.stringMatching(/^(true|false)$/)) });
  expect(standIn.stats.answered).toBe(3);
});

it("the kernel names no kind of run", () => {
  const named = new RegExp(
    `["'](${FEATURES.flatMap(({ kinds = [] }) => kinds)
      .map(({ name }) => name)
      .join("|")})["':]`,
  );
  const files = ["packages/runner/src", "packages/store/src"]
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => file.endsWith(".ts") && !/\.(test|fixture)\.|generated/.test(file));
  expect('kind === "study"').toMatch(named);
  expect(files.length).toBeGreaterThan(50);
  expect(files.filter((file) => named.test(readFileSync(join(ROOT, file), "utf8")))).toEqual([]);
});
