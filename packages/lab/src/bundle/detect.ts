import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "@ceteris/models";
import { FORMAT, MANIFEST } from "./manifest";
import { type VerifiedBundle, verifyBundle } from "./verify";

/** What a path given to `import` holds. Another format is one more member. */
export type Importable = { format: typeof FORMAT; bundle: VerifiedBundle };

/** Tells a path's format, and checks as much of it as needs no database. */
export async function detectImport(path: string): Promise<Importable> {
  if (!existsSync(path)) throw new InputError(`Can't read ${path}: there is no such file or folder.`);
  const folder = basename(path) === MANIFEST ? dirname(path) : path;
  if (existsSync(join(folder, MANIFEST))) return { format: FORMAT, bundle: await verifyBundle(folder) };
  if (existsSync(join(folder, "jsonl")))
    throw new InputError(`${join(folder, MANIFEST)} is missing, so the export or the copy did not finish.`);
  throw new InputError(`${path} is nothing that can be imported. Give a folder that "ceteris export" wrote.`);
}
