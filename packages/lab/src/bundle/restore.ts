import { join } from "node:path";
import { InputError } from "@ceteris/models";
import { type BundledTable, restoreStudy } from "@ceteris/store";
import { parseInput, studySchema } from "@ceteris/study";
import type { RunStatus } from "../api/replies";
import type { Context } from "../context";
import { runById } from "../runs/lookup";
import { lineBatches } from "./lines";
import { FORMAT, tablePath } from "./manifest";
import type { VerifiedBundle } from "./verify";

export interface Restored {
  file: string;
  format: typeof FORMAT;
  /** Its name here. */
  study: string;
  status: RunStatus;
  simulated: boolean;
  modelCalls: number;
  /** False if the study was here already, in which case nothing changed. */
  added: boolean;
  warnings: string[];
}

export async function restoreBundle(
  { database, log }: Context,
  { folder, manifest, warnings }: VerifiedBundle,
  newName?: string,
): Promise<Restored> {
  if (newName !== undefined) parseInput(studySchema.shape.name, newName, () => "--as");
  const fileOf = ({ name }: BundledTable): string => join(folder, tablePath(name, "jsonl"));
  async function* batches(table: BundledTable): AsyncGenerator<string[]> {
    let rows = 0;
    for await (const lines of lineBatches(fileOf(table))) {
      rows += lines.length;
      yield lines;
    }
    const listed = manifest.files[tablePath(table.name, "jsonl")]?.rows;
    if (rows !== listed)
      throw new InputError(`${fileOf(table)}: it has ${rows} rows, and the manifest says ${listed}.`);
  }
  const { id, added } = await restoreStudy(database, { fileOf, batches }, newName);
  const { name, status, simulated, calls } = await runById(database, id);
  if (added)
    await database
      .snapshot()
      .catch((cause: Error) => log.warn({ run: name, error: cause.message }, "the snapshot failed"));
  return { file: folder, format: FORMAT, study: name, status, simulated, modelCalls: calls, added, warnings };
}
