import { existsSync } from "node:fs";
import { readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { emptyFolder, flushToDisk, flushTree } from "./files";

/** A line for each event that calls for a snapshot: a run's end, unless it was a free side run, or a sheet handed in. */
export const LIST_MILESTONES = `
  SELECT concat(id, ' ', extract(epoch FROM finished_at)) FROM runs
  WHERE status = 'done' AND (plan IS NOT NULL OR NOT simulated)
  UNION ALL SELECT concat(id, ' ', extract(epoch FROM finished_at)) FROM raters WHERE finished_at IS NOT NULL`;

const MILESTONES_FILE = "milestones.txt";
/** Where pg_control has the time of the last checkpoint, in seconds. */
const CHECKPOINT_TIME_AT = 24;

export interface Snapshot {
  folder: string;
  /** Null if it is too damaged to say. */
  takenAt: string | null;
}

export function snapshotsFolder(home: string): string {
  return join(home, "snapshots");
}

export async function latestSnapshot(home: string): Promise<Snapshot | undefined> {
  const folder = (await snapshotFolders(home)).at(-1)?.folder;
  if (!folder) return undefined;
  const takenAt = await readFile(join(folder, "global", "pg_control"))
    .then((control) => new Date(1000 * Number(control.readBigInt64LE(CHECKPOINT_TIME_AT))).toISOString())
    .catch(() => null);
  return { folder, takenAt };
}

/** Whether the latest snapshot was taken after all of these. */
export async function isInSnapshot(home: string, milestones: readonly string[]): Promise<boolean> {
  const latest = await latestSnapshot(home);
  const text = latest ? await readFile(join(latest.folder, MILESTONES_FILE), "utf8").catch(() => "") : "";
  const held = new Set(text.split("\n"));
  return milestones.every((milestone) => held.has(milestone));
}

/** Replaces the snapshot. `copyTo` fills a folder with the database, and gives its milestones. */
export async function takeSnapshot(home: string, copyTo: (folder: string) => Promise<string[]>): Promise<void> {
  const snapshots = snapshotsFolder(home);
  const partial = await emptyFolder(join(snapshots, "partial"));
  const older = await snapshotFolders(home);
  try {
    await writeFile(join(partial, MILESTONES_FILE), (await copyTo(partial)).join("\n"));
    await flushTree(partial);
    await rename(partial, join(snapshots, String((older.at(-1)?.number ?? 0) + 1)));
    await Promise.all([snapshots, home].map(flushToDisk));
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
  for (const { folder } of older) await rm(folder, { recursive: true });
}

async function snapshotFolders(home: string): Promise<{ number: number; folder: string }[]> {
  const snapshots = snapshotsFolder(home);
  const names = existsSync(snapshots) ? await readdir(snapshots) : [];
  return names
    .filter((name) => /^[1-9]\d*$/.test(name))
    .map((name) => ({ number: Number(name), folder: join(snapshots, name) }))
    .sort((a, b) => a.number - b.number);
}
