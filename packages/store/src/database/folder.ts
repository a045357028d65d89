// The embedded database's folder. It gets its real name only once it is whole and on disk, so there is never half of one.
import { existsSync } from "node:fs";
import { mkdir, readdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "@ceteris/input";
import pg from "pg";
import type { Backend } from "./backend";
import { isDiskFull, reasonOf } from "./faults";
import { copyTree, emptyFolder, flushToDisk, flushTree } from "./files";
import { recordRestore, timeInWords } from "./restore";
import { latestSnapshot, type Snapshot, snapshotsFolder } from "./snapshots";

const PARTIAL = "database.partial";

export function databaseFolder(home: string): string {
  return join(home, "database");
}

export async function hasDatabase(home: string): Promise<boolean> {
  return existsSync(databaseFolder(home)) && (await readdir(databaseFolder(home))).length > 0;
}

/** Where there is no database, first restores the latest snapshot, or else creates an empty one. */
export async function openFolder(home: string, durable: boolean): Promise<Backend> {
  try {
    if (!(await hasDatabase(home))) await makeDatabase(home);
    await mkdir(snapshotsFolder(home), { recursive: true, mode: 0o700 });
    return await startExisting(databaseFolder(home), durable);
  } catch (error) {
    if (isDiskFull(error) || error instanceof InputError) throw error;
    const takenAt = (await latestSnapshot(home))?.takenAt;
    throw new InputError(
      `The database in ${databaseFolder(home)} can't be opened: ${reasonOf(error)}. If it is damaged, move that folder ` +
        `elsewhere and start again: ${takenAt ? `the snapshot of ${timeInWords(takenAt)}` : "as there is no snapshot, an empty one"} takes its place.`,
    );
  }
}

/** Only the thread that runs Postgres need load it. */
async function startBackend(folder: string, durable: boolean): Promise<Backend> {
  return (await import("./backend")).startBackend(folder, durable);
}

function startExisting(folder: string, durable: boolean): Promise<Backend> {
  // PGlite would take the folder for a new one.
  if (!existsSync(join(folder, "PG_VERSION"))) throw new Error("its file PG_VERSION is missing");
  return startBackend(folder, durable);
}

async function makeDatabase(home: string): Promise<void> {
  const partial = await emptyFolder(join(home, PARTIAL));
  const snapshot = await latestSnapshot(home);
  if (snapshot) await restore(snapshot, partial);
  else {
    await (await startBackend(partial, false)).close();
    if (await hadDatabase(home)) await recordRestore(partial, null, []);
  }
  await flushTree(partial);
  await rename(partial, databaseFolder(home));
  await Promise.all([home, dirname(home)].map((folder) => flushToDisk(folder).catch(unlessForbidden)));
}

/** A home may lie in a folder that its user can enter but not read. */
function unlessForbidden(error: NodeJS.ErrnoException): void {
  if (error.code !== "EACCES") throw error;
}

/** Every start leaves a folder for snapshots, and a damaged database is usually moved to a name such as `database.old`. */
async function hadDatabase(home: string): Promise<boolean> {
  return (await readdir(home)).some((name) => name !== PARTIAL && /^(snapshots$|database\W)/.test(name));
}

/** A run may have been cancelled or finished since the snapshot, so none goes on until it is asked to. */
async function restore({ folder, takenAt }: Snapshot, to: string): Promise<void> {
  try {
    if (!takenAt) throw new Error("its file global/pg_control can't be read");
    copyTree(folder, to);
    const backend = await startExisting(to, false);
    try {
      const reason = `Restored from the snapshot of ${timeInWords(takenAt)}. It may have gone on or been cancelled since, and that spending is not counted here.`;
      const paused = backend.run(
        `UPDATE runs SET status = 'paused', reason = ${pg.escapeLiteral(reason)} WHERE status = 'running' RETURNING name`,
      );
      await recordRestore(to, takenAt, paused);
    } finally {
      await backend.close();
    }
  } catch (error) {
    if (isDiskFull(error)) throw error;
    throw new InputError(
      `The database is missing, and its snapshot in ${folder} can't be restored: ${reasonOf(error)}. ` +
        "Put the database back, or move that snapshot elsewhere to start with an empty one.",
    );
  }
}
