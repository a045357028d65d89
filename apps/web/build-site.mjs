// Bundles a study's pages for `ceteris share`, as one plain script: a page that is opened from disk can load no module.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const src = fileURLToPath(new URL("src", import.meta.url));
const share = join(src, "features", "share");

/** A site keeps its place in the address's hash, so these take the place of the modules that know the address. */
const hashRouter = {
  name: "hash router",
  setup(build) {
    build.onResolve({ filter: /^next\/link$/ }, () => ({ path: join(share, "link.tsx") }));
    build.onResolve({ filter: /^next\/navigation$|^\.\/address-bar$/ }, () => ({ path: join(share, "router.ts") }));
    build.onResolve({ filter: /^next(\/|$)/ }, ({ path }) => ({ errors: [{ text: `A site can't use ${path}.` }] }));
  },
};

/** @param {string} outdir */
export async function buildSite(outdir) {
  await build({
    entryPoints: { site: join(src, "app", "_site", "main.tsx") },
    outdir,
    bundle: true,
    minify: true,
    format: "iife",
    jsx: "automatic",
    target: "es2023",
    inject: [join(share, "fetch.ts")],
    plugins: [hashRouter],
    logLevel: "warning",
  });
  copyFileSync(join(src, "app", "icon.svg"), join(outdir, "icon.svg"));
}
