import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

function rootAbove(folder: string): string {
  if (existsSync(join(folder, "prisma", "migrations"))) return folder;
  if (dirname(folder) === folder)
    throw new Error("This installation of Ceteris has lost its prisma/migrations folder.");
  return rootAbove(dirname(folder));
}

/** The package's own folder, whether this code runs from source or from the bundle. */
export const ROOT = rootAbove(import.meta.dirname);

export const VERSION: string = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).version;
