// The record of a database that was made in place of a lost one. It lies in that database's folder.
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";

export const restoreSchema = z.object({
  at: z.string(),
  /** When the snapshot was taken. Null if there was none, and the database began empty. */
  snapshotAt: z.string().nullable(),
  paused: z.array(z.string()).describe("The runs that were under way in the snapshot."),
  message: z.string().describe("All of this, in words."),
});
export type Restore = z.output<typeof restoreSchema>;

const FILE = "restore.json";

export function timeInWords(time: string): string {
  return `${time.slice(0, 19).replace("T", " ")} UTC`;
}

function describe({ at, snapshotAt, paused }: Omit<Restore, "message">): string {
  const missing = `The database was missing on ${timeInWords(at)}`;
  if (!snapshotAt) return `${missing}, and had no snapshot. An empty one was made, without any earlier study.`;
  const runs = paused.length > 0 ? ` What was running then is now paused: ${paused.join(", ")}.` : "";
  return `${missing}, and was restored from the snapshot of ${timeInWords(snapshotAt)}. Work and spending since that snapshot are not in it.${runs}`;
}

export function recordRestore(folder: string, snapshotAt: string | null, paused: string[]): Promise<void> {
  return writeFile(join(folder, FILE), JSON.stringify({ at: new Date().toISOString(), snapshotAt, paused }));
}

export async function readRestore(folder: string): Promise<Restore | null> {
  if (!existsSync(join(folder, FILE))) return null;
  const record = JSON.parse(await readFile(join(folder, FILE), "utf8"));
  return { ...record, message: describe(record) };
}
