import { parseInput } from "@ceteris/input";
import { type Context, ownName, refreshTables, runById } from "@ceteris/runner";
import type { RunStatus } from "@ceteris/store";
import { nameSchema } from "@ceteris/wording";
import { FORMAT } from "./manifest";
import { restoreRuns } from "./tables/restore";
import type { VerifiedBundle } from "./verify";

export interface Restored {
  file: string;
  format: typeof FORMAT;
  kind: string;
  /** Its name here. */
  study: string;
  status: RunStatus;
  simulated: boolean;
  modelCalls: number;
  /** False if the run was here already, in which case nothing changed. */
  added: boolean;
  warnings: string[];
}

export async function restoreBundle(
  { database, log }: Context,
  bundle: VerifiedBundle,
  newName?: string,
): Promise<Restored> {
  if (newName !== undefined) parseInput(nameSchema, newName, () => "--as");
  const { id, added } = await restoreRuns(database, bundle, newName);
  const { kind, name, status, simulated, calls } = await runById(database, id);
  await refreshTables(database, id);
  if (added)
    await database
      .snapshot()
      .catch((cause: Error) => log.warn({ run: name, error: cause.message }, "the snapshot failed"));
  return {
    file: bundle.folder,
    format: FORMAT,
    kind,
    study: ownName(name),
    status,
    simulated,
    modelCalls: calls,
    added,
    warnings: bundle.warnings,
  };
}
