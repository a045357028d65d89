import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";

it("names each import that breaks the rule, and no other", () => {
  const root = mkdtempSync(join(tmpdir(), "ceteris-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const sources = {
    "apps/web": 'import type { Lab } from "@ceteris/lab";\nimport {\n  openLab,\n} from "@ceteris/lab";',
    "packages/engine":
      'export { a } from "@ceteris/games";\nimport "node:fs";\nimport { b } from "../../stats/src/b";\nawait import("@ceteris/stats");',
  };
  for (const [layer, source] of Object.entries(sources)) {
    mkdirSync(join(root, layer, "src"), { recursive: true });
    writeFileSync(join(root, layer, "package.json"), '{ "dependencies": { "@ceteris/lab": "*" } }');
    writeFileSync(join(root, layer, "src", "a.ts"), source);
  }
  const { status, stdout } = spawnSync(
    process.execPath,
    ["--import", "tsx", join(import.meta.dirname, "check-imports.ts"), root],
    { encoding: "utf8" },
  );
  expect(status).toBe(1);
  expect(stdout.trim().split("\n")).toEqual([
    'apps/web/src/a.ts: "@ceteris/lab" may give the dashboard only types.',
    'packages/engine/src/a.ts: "@ceteris/games" points up the list of workspaces.',
    'packages/engine/src/a.ts: "node:fs" brings I/O into a pure package.',
    'packages/engine/src/a.ts: "../../stats/src/b" reaches into another workspace by path.',
    'packages/engine/src/a.ts: "@ceteris/stats" is missing from packages/engine/package.json.',
  ]);
});
