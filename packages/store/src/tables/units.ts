import { branchName, type PlannedUnit, type Unit } from "@ceteris/study";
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
  replays: { id: string; arm: string; replicate: number; status: JobStatus }[];
}

export interface UnitOwner {
  runId: string;
  gameId: string;
  number: number;
  parentReplayId?: string | null;
}

/** The replays come in the order to run them. */
export function unitRows(
  { runId, gameId, number, parentReplayId = null }: UnitOwner,
  planned: readonly PlannedUnit[],
): { units: object[]; replays: { id: string }[] } {
  const idOf = ({ name }: Unit): string => idWithin(runId, `${branchName(number)}/${name}`);
  const units = planned.map((unit) => {
    const { name, round, speaker, role, camp, fork, leftOut, reasons } = unit;
    const owner = { run_id: runId, game_id: gameId, game_number: number, parent_replay_id: parentReplayId };
    return { id: idOf(unit), ...owner, name, round, speaker, role, camp, fork, left_out: leftOut, reasons };
  });
  const replays = planned.flatMap((unit) =>
    unit.replays.map((replay) => ({
      id: idWithin(runId, branchName(number, { ...replay, unit: unit.name })),
      run_id: runId,
      unit_id: idOf(unit),
      ...replay,
    })),
  );
  return { units, replays };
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
        select: { id: true, arm: true, replicate: true, status: true },
        orderBy: [{ arm: "asc" }, { replicate: "asc" }],
      },
    },
  });
  return units as unknown as UnitWithReplays[];
}
