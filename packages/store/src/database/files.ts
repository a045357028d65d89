// A database has hundreds of small files, and handing each step to Node's pool of threads would double their cost.
// Only a flush, which waits for the disk, goes there.
import fs from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";

/** macOS lets a process open 256 files. */
const OPEN_AT_ONCE = 32;

export async function emptyFolder(path: string): Promise<string> {
  await rm(path, { recursive: true, force: true });
  await mkdir(path, { recursive: true, mode: 0o700 });
  return path;
}

export function copyTree(from: string, to: string): void {
  fs.mkdirSync(to, { recursive: true, mode: 0o700 });
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) copyTree(source, target);
    else if (entry.isFile()) fs.copyFileSync(source, target, fs.constants.COPYFILE_FICLONE);
  }
}

export async function flushTree(folder: string): Promise<void> {
  await flushToDisk(folder);
  const entries = fs.readdirSync(folder, { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map(({ name }) => join(folder, name));
  for (let at = 0; at < files.length; at += OPEN_AT_ONCE) {
    const results = await Promise.allSettled(files.slice(at, at + OPEN_AT_ONCE).map(flushToDisk));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }
  for (const { name } of entries.filter((entry) => entry.isDirectory())) await flushTree(join(folder, name));
}

export async function flushToDisk(path: string): Promise<void> {
  const file = fs.openSync(path, "r");
  await promisify(fs.fsync)(file).finally(() => fs.closeSync(file));
}
