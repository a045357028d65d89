import { constants, existsSync } from "node:fs";
import { access, stat, statfs } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { Environment } from "@ceteris/models";
import { homeOf, ROOT } from "@ceteris/runner";
import { hasDatabase, latestSnapshot, openDatabase, openRedis, timeInWords } from "@ceteris/store";
import { attempt, type Check } from "./check";

const PATIENCE_MS = 5000;
/** About what a new database, its log and its snapshots take. */
const LEAST_FREE_BYTES = 200e6;
/** Enough for a paper-sized study and its snapshots. */
const AMPLE_FREE_BYTES = 1e9;

function size(bytes: number): string {
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path));
}

/** A new snapshot is made before the old one goes, so it needs as much room as the database takes. */
export function checkRoom(freeBytes: number, databaseBytes: number): Check {
  const found = { name: "disk", detail: `${size(freeBytes)} free.` };
  if (freeBytes >= databaseBytes + AMPLE_FREE_BYTES) return { ...found, status: "ok" };
  return {
    ...found,
    status: freeBytes < databaseBytes + LEAST_FREE_BYTES ? "fault" : "warning",
    fix: `Leave ${size(databaseBytes + AMPLE_FREE_BYTES)} free for a study and its snapshot, or move CETERIS_HOME to another disk.`,
  };
}

async function measure(home: string, databaseUrl?: string): Promise<{ bytes: number; summary: string }> {
  const migrationsDir = join(ROOT, "prisma", "migrations");
  const database = await openDatabase({ home, databaseUrl, migrationsDir, patienceMs: PATIENCE_MS });
  try {
    const [bytes, studies] = [await database.size(), await database.prisma.run.count({ where: { kind: "study" } })];
    const restore = await database.lastRestore();
    const summary = `${size(bytes)}, ${studies} ${studies === 1 ? "study" : "studies"}.`;
    return { bytes, summary: restore ? `${summary} ${restore.message}` : summary };
  } finally {
    await database.close();
  }
}

async function whatComes(home: string): Promise<string> {
  const snapshot = await latestSnapshot(home);
  if (!snapshot) return "It will be made at first use.";
  if (!snapshot.takenAt) throw new Error(`The database is missing, and its snapshot in ${snapshot.folder} is damaged.`);
  return `It is missing, and will be restored at first use from the snapshot of ${timeInWords(snapshot.takenAt)}.`;
}

export async function checkDatabase(env: Environment): Promise<Check[]> {
  const home = resolve(homeOf(env));
  if (env.DATABASE_URL) {
    const fix = "Start Postgres or correct DATABASE_URL. Without it, the embedded database is used.";
    const look = async (): Promise<string> =>
      `Postgres: ${(await measure(home, env.DATABASE_URL)).summary} Its free disk can't be seen from here.`;
    return [await attempt("database", fix, look)];
  }
  const folder = nearestExisting(home);
  let bytes = 0;
  const fix =
    'Set CETERIS_HOME to a folder that you can write to. If its database is damaged, see "Snapshots" in docs/reference/storage.md.';
  const database = await attempt("database", fix, async () => {
    if (!(await stat(folder)).isDirectory()) throw new Error(`${folder} is not a folder.`);
    await access(folder, constants.W_OK).catch(() => Promise.reject(new Error(`${folder} can't be written to.`)));
    if (!(await hasDatabase(home))) return `Embedded, in ${home}. ${await whatComes(home)}`;
    const measured = await measure(home);
    bytes = measured.bytes;
    return `Embedded, in ${home}: ${measured.summary}`;
  });
  const disk = await statfs(folder).catch(() => undefined);
  return disk ? [database, checkRoom(disk.bavail * disk.bsize, bytes)] : [database];
}

export function checkRedis({ REDIS_URL }: Environment): Promise<Check> {
  const fix = "Start Redis or correct REDIS_URL. It is needed only to share a study among workers.";
  return attempt("redis", fix, async () => {
    if (!REDIS_URL) return "Not set, so one process at a time works on a study.";
    const redis = await openRedis(REDIS_URL, PATIENCE_MS);
    await redis.ping().finally(() => redis.close());
    return "It answers.";
  });
}
