// Bundles the workspaces into dist/. Packages from npm stay outside, as the root package's dependencies.
// The pages of a shared site go there too.
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildSite } from "../web/build-site.mjs";
import { declare } from "./declare.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
const { dependencies } = JSON.parse(readFileSync(`${root}/package.json`, "utf8"));

rmSync(`${root}/dist`, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: {
    cli: "apps/cli/src/main.ts",
    index: "apps/cli/src/api/index.ts",
    schemas: "apps/cli/src/api/schemas.ts",
    "lab-thread": "packages/lab/src/thread.ts",
    "database-thread": "packages/store/src/thread.ts",
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  external: Object.keys(dependencies),
  logLevel: "warning",
});
chmodSync(`${root}/dist/cli.js`, 0o755);
await Promise.all([declare(root), buildSite(`${root}/dist/site`)]);
