import { join } from "node:path";
import { InputError, quote } from "@ceteris/input";
import { tablesIn } from "./earlier-formats";
import { checksumOf } from "./files";
import { isNeeded, pathsOf } from "./layout";
import { type FileEntry, MANIFEST, type Manifest, readManifest } from "./manifest";

/** A bundle whose tables are as they were written. */
export interface VerifiedBundle {
  /** Or the zip of one. */
  folder: string;
  manifest: Manifest;
  /** About files that restoring doesn't need, such as a CSV that a spreadsheet has saved again. */
  warnings: string[];
}

/** Summaries differ with the kind of run, and lie beside the manifest. */
const SUMMARY = /^\w[\w.-]*$/;

async function checkFile(bundle: string, path: string, expected: FileEntry | undefined): Promise<void> {
  const damaged = (cause: string): InputError => new InputError(`${join(bundle, path)}: ${cause}.`);
  if (!expected) throw damaged("the manifest doesn't list it");
  const { bytes, sha256 } = await checksumOf(bundle, path);
  if (bytes < expected.bytes) throw damaged(`it is cut short, at ${bytes} of ${expected.bytes} bytes`);
  if (sha256 !== expected.sha256) throw damaged("it does not match its checksum, so it has been changed or damaged");
}

/** It needs no database, and opens no file outside the bundle. */
export async function verifyBundle(folder: string): Promise<VerifiedBundle> {
  const manifest = await readManifest(folder);
  const listed = Object.keys(manifest.files);
  const tables = tablesIn(manifest).flatMap(pathsOf);
  const stranger = listed.find((path) => !tables.includes(path) && !SUMMARY.test(path));
  if (stranger !== undefined)
    throw new InputError(`${join(folder, MANIFEST)}: it lists ${quote(stranger)}, which this Ceteris doesn't know.`);
  const warnings: string[] = [];
  for (const path of new Set([...tables.filter(isNeeded), ...listed])) {
    await checkFile(folder, path, manifest.files[path]).catch(({ message }: InputError) => {
      if (isNeeded(path)) throw new InputError(`${message} Nothing was imported.`);
      warnings.push(`${message} Restoring doesn't need it.`);
    });
  }
  return { folder, manifest, warnings };
}
