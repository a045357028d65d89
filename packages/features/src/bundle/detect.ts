import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type FoundLogs, findLogs } from "@ceteris/features/import";
import { InputError } from "@ceteris/input";
import { MANIFEST } from "./manifest";
import { type VerifiedBundle, verifyBundle } from "./verify";

/** What a path given to `import` holds. */
export type Importable = { bundle: VerifiedBundle } | FoundLogs;

/** Tells a path's format, and checks as much of it as needs no database. */
export async function detectImport(path: string): Promise<Importable> {
  if (!existsSync(path)) throw new InputError(`Can't read ${path}: there is no such file or folder.`);
  const folder = basename(path) === MANIFEST ? dirname(path) : path;
  const isZip = /\.zip$/i.test(path) && statSync(path).isFile();
  if (isZip || existsSync(join(folder, MANIFEST))) return { bundle: await verifyBundle(folder) };
  if (existsSync(join(folder, "jsonl")))
    throw new InputError(`${join(folder, MANIFEST)} is missing, so the export or the copy did not finish.`);
  return findLogs(path);
}
