import type { SeatInfo } from "@ceteris/engine";
import { conditionOf, type Staging, type StudySpec, stagingOf } from "@ceteris/experiment";
import type { Database, StoredReplay } from "@ceteris/store";
import { replayById } from "../runs/lookup";

/**
 * How a replay of a study was staged; undefined if it was played as its baseline was. A what-if goes on under the
 * condition of the replay that it edits.
 */
export async function stagingBehind(
  database: Database,
  study: StudySpec,
  seats: readonly SeatInfo[],
  replay: StoredReplay | string | null | undefined,
): Promise<Staging | undefined> {
  if (!replay) return undefined;
  const { unit, listenerModel, condition } = typeof replay === "string" ? await replayById(database, replay) : replay;
  if (!listenerModel && !condition) return stagingBehind(database, study, seats, unit.parentReplayId);
  return stagingOf(study, unit.gameNumber, seats, unit, conditionOf(study, { listenerModel, condition }));
}
