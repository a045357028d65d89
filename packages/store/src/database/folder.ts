// The embedded database's files. A folder gets its real name only once it is whole, so a kill leaves no half of one.
import { constants, existsSync } from "node:fs";
import { copyFile, mkdir, open, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { startBackend } from "./backend";

export function databaseFolder(home: string): string {
  return join(home, "database");
}

/** Where there is no database, restores the latest snapshot, or else creates an empty one. */
export async function ensureDatabase(home: string): Promise<void> {
  if (existsSync(databaseFolder(home))) return;
  const partial = await emptyFolder(join(home, "database.partial"));
  const latest = (await snapshotNumbers(home)).at(-1);
  if (latest === undefined) await (await startBackend(partial)).close();
  else await copyTree(join(home, "snapshots", String(latest)), partial);
  await rename(partial, databaseFolder(home));
}

/** Replaces the snapshot. `whileStill` runs its argument while nothing writes to the database. */
export async function takeSnapshot(
  home: string,
  whileStill: (copy: () => Promise<void>) => Promise<void>,
): Promise<void> {
  const snapshots = join(home, "snapshots");
  const partial = await emptyFolder(join(snapshots, "partial"));
  const older = await snapshotNumbers(home);
  try {
    let copied: string[] = [];
    await whileStill(async () => {
      copied = await copyTree(databaseFolder(home), partial);
    });
    await inGroups(copied, flushToDisk);
    await rename(partial, join(snapshots, String((older.at(-1) ?? 0) + 1)));
    await inGroups([snapshots, home], flushToDisk);
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
  for (const number of older) await rm(join(snapshots, String(number)), { recursive: true });
}

async function snapshotNumbers(home: string): Promise<number[]> {
  const folder = join(home, "snapshots");
  const names = existsSync(folder) ? await readdir(folder) : [];
  return names
    .filter((name) => /^[1-9]\d*$/.test(name))
    .map(Number)
    .sort((a, b) => a - b);
}

async function emptyFolder(path: string): Promise<string> {
  await rm(path, { recursive: true, force: true });
  await mkdir(path, { recursive: true, mode: 0o700 });
  return path;
}

/** Returns every path of the copy. */
async function copyTree(from: string, to: string): Promise<string[]> {
  await mkdir(to, { recursive: true, mode: 0o700 });
  const entries = await readdir(from, { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => entry.name);
  await inGroups(files, (name) => copyFile(join(from, name), join(to, name), constants.COPYFILE_FICLONE));
  const paths = [to, ...files.map((name) => join(to, name))];
  for (const { name } of entries.filter((entry) => entry.isDirectory())) {
    paths.push(...(await copyTree(join(from, name), join(to, name))));
  }
  return paths;
}

async function flushToDisk(path: string): Promise<void> {
  const file = await open(path, "r");
  await file.sync().finally(() => file.close());
}

/** A database has about a thousand files, and macOS lets a process open 256. */
async function inGroups(items: readonly string[], work: (item: string) => Promise<void>): Promise<void> {
  for (let at = 0; at < items.length; at += 32) {
    const results = await Promise.allSettled(items.slice(at, at + 32).map(work));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }
}
