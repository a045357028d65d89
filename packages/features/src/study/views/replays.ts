import { throughRound } from "@ceteris/engine";
import { firstChange, measuredIn, type StudySpec, type WhatIfSpec } from "@ceteris/experiment";
import { parentOf, replayById, runById, stagingBehind } from "@ceteris/runner";
import { type Database, findUnits, loadReplay, type Run, rewritesOfReplay, type UnitWithReplays } from "@ceteris/store";
import type { ReplayDetail } from "../replies";
import { unitInfoOf } from "./games";

export async function replayDetailOf(database: Database, id: string): Promise<ReplayDetail> {
  const replay = await replayById(database, id);
  const { arm, replicate, listenerModel: listener, condition, status, unit, calls } = replay;
  const run = await runById<StudySpec | WhatIfSpec>(database, replay.runId);
  const study =
    "edit" in run.spec ? await runById<StudySpec>(database, run.parentId as string) : (run as Run<StudySpec>);
  const parent = await parentOf(database, unit);
  const staging = await stagingBehind(database, study.spec, parent.seats, replay);
  const names = staging?.names ?? {};
  const seats = parent.seats.map((info) =>
    Object.hasOwn(names, info.seat) ? { ...info, name: names[info.seat] } : info,
  );
  const transcript = await loadReplay(database, replay, parent);
  const [withReplays] = await findUnits(database, { id: unit.id });
  return {
    id,
    arm,
    replicate,
    listener,
    condition,
    status,
    calls,
    study: "edit" in run.spec ? run.spec.edit.study : run.name,
    whatIf: "edit" in run.spec ? run.id : null,
    simulated: run.simulated,
    error: status === "done" ? null : replay.error,
    unit: unitInfoOf(withReplays as UnitWithReplays),
    staging: staging ?? null,
    transcript: transcript && { ...transcript, seats },
    baseline: throughRound(parent, unit.round),
    firstChange: transcript && firstChange(parent, transcript, unit.fork),
    rewrites: await rewritesOfReplay(database, id),
    outcomes: measuredIn(run.spec).map((info) => ({ ...info, value: replay.outcomes?.[info.name] ?? null })),
  };
}
