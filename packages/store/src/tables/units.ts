import { branchName, type ConditionId, type PlannedUnit, type Unit } from "@ceteris/experiment";
import type { Database } from "../database/open";
import { idWithin } from "./ids";

export type JobStatus = "waiting" | "failed" | "done";

export interface StoredUnit extends Unit {
  id: string;
  gameId: string;
  gameNumber: number;
  parentReplayId: string | null;
}

export interface UnitWithReplays extends StoredUnit {
  replays: { id: string; arm: string; replicate: number; listener: string; condition: string; status: JobStatus }[];
}

export interface UnitOwner {
  runId: string;
  gameId: string;
  number: number;
  parentReplayId?: string | null;
  /** Those of a study. Any other run has one, which changes nothing. */
  conditions?: readonly ConditionId[];
}

/** `jobs` has one replay of each arm and replicate, in the order to run them. Its job plays it under every condition. */
export function unitRows(
  { runId, gameId, number, parentReplayId = null, conditions = [{ listenerModel: "", condition: "" }] }: UnitOwner,
  planned: readonly PlannedUnit[],
): { units: object[]; replays: object[]; jobs: string[] } {
  const idOf = ({ name }: Unit): string => idWithin(runId, `${branchName(number)}/${name}`);
  const units = planned.map((unit) => {
    const { name, round, speaker, role, camp, fork, leftOut, reasons, faces = [] } = unit;
    const owner = { run_id: runId, game_id: gameId, game_number: number, parent_replay_id: parentReplayId };
    return { id: idOf(unit), ...owner, name, round, speaker, role, camp, fork, left_out: leftOut, reasons, faces };
  });
  const groups = planned.flatMap((unit) =>
    unit.replays.map(({ arm, replicate }) =>
      conditions.map(({ listenerModel, condition }) => ({
        id: idWithin(runId, branchName(number, { unit: unit.name, arm, replicate, listenerModel, condition })),
        run_id: runId,
        unit_id: idOf(unit),
        arm,
        replicate,
        listener: listenerModel,
        condition,
      })),
    ),
  );
  return { units, replays: groups.flat(), jobs: groups.map((group) => group.map(({ id }) => id).sort()[0] as string) };
}

export async function findUnits(
  { prisma }: Database,
  where: { runId: string; gameNumber?: number; OR?: { gameNumber: number; name: string }[] } | { id: string },
): Promise<UnitWithReplays[]> {
  const units = await prisma.unit.findMany({
    where,
    orderBy: [{ gameNumber: "asc" }, { fork: "asc" }, { speaker: "asc" }],
    include: {
      replays: {
        select: { id: true, arm: true, replicate: true, listener: true, condition: true, status: true },
        orderBy: [{ listener: "asc" }, { condition: "asc" }, { arm: "asc" }, { replicate: "asc" }],
      },
    },
  });
  return units as unknown as UnitWithReplays[];
}
