// Fails when a workspace imports one above it, or one that it does not declare. Usage: tsx scripts/check-imports.ts [ROOT]
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";

/** Imports point down this list, never up. */
const LAYERS = [
  "apps/web",
  "apps/cli",
  "apps/worker",
  "packages/lab",
  "packages/store",
  "packages/study",
  "packages/wording",
  "packages/agents",
  "packages/games",
  "packages/engine",
  "packages/models",
  "packages/language",
  "packages/stats",
];

/** Next would bundle a second database and a second limiter, so the dashboard takes only types, and this. */
const VALUES_FOR_WEB = ["@ceteris/engine/transcript"];
const WITHOUT_IO = ["packages/engine", "packages/games", "packages/stats"];

const IMPORT = /^(?:import|export)( type)?\b[^;"]*?(?:from )?"([^"]+)";|\bimport\("([^"]+)"\)/gm;
const root = resolve(process.argv[2] ?? join(import.meta.dirname, ".."));

function faultOf(layer: string, file: string, source: string, typesOnly: boolean): string | undefined {
  const isTest = /\.(test|fixture)\.tsx?$/.test(file);
  if (source.startsWith(".")) {
    const target = relative(root, resolve(root, dirname(file), source));
    return /^(apps|packages)\//.test(target) && !target.startsWith(`${layer}/`)
      ? "reaches into another workspace by path"
      : undefined;
  }
  if (!source.startsWith("@ceteris/")) {
    return !isTest && WITHOUT_IO.includes(layer) && /^node:(?!crypto)/.test(source)
      ? "brings I/O into a pure package"
      : undefined;
  }
  const name = source.split("/")[1];
  if (LAYERS.findIndex((other) => other.endsWith(`/${name}`)) <= LAYERS.indexOf(layer))
    return "points up the list of workspaces";
  if (isTest) return undefined;
  if (layer === "apps/web" && !typesOnly && !VALUES_FOR_WEB.includes(source))
    return "may give the dashboard only types";
  const { dependencies = {} } = JSON.parse(readFileSync(join(root, layer, "package.json"), "utf8"));
  return `@ceteris/${name}` in dependencies ? undefined : `is missing from ${layer}/package.json`;
}

function faultsIn(layer: string): string[] {
  if (!LAYERS.includes(layer)) return [`${layer} has no place in the list of workspaces.`];
  const files = readdirSync(join(root, layer, "src"), { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => /\.tsx?$/.test(file) && !file.startsWith("generated"))
    .map((file) => join(layer, "src", file))
    .flatMap((file) =>
      [...readFileSync(join(root, file), "utf8").matchAll(IMPORT)].flatMap(([, typesOnly, fixed, dynamic]) => {
        const source = (fixed ?? dynamic) as string;
        const fault = faultOf(layer, file, source, Boolean(typesOnly));
        return fault ? `${file}: "${source}" ${fault}.` : [];
      }),
    );
}

const workspaces = ["apps", "packages"].flatMap((group) =>
  readdirSync(join(root, group)).map((name) => `${group}/${name}`),
);
const faults = workspaces.filter((layer) => existsSync(join(root, layer, "package.json"))).flatMap(faultsIn);
console.log(faults.length > 0 ? faults.join("\n") : "Every import points down.");
process.exitCode = faults.length > 0 ? 1 : 0;
