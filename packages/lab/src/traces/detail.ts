import type { ProbeAnswer, SeatInfo } from "@ceteris/engine";
import { findRun, loadTasks } from "@ceteris/store/tables";
import {
  type Influence,
  influencesOf,
  type MessageEffect,
  type Moment,
  messageEffects,
  momentsOf,
} from "@ceteris/study/traces";
import type { RunState } from "../api/replies";
import type { Services } from "../api/route";
import { taskRunOf } from "../views/run";
import { type Address, subjectAt } from "./subject";

export interface TraceDetail {
  /** The run that played the game, and the play within it. */
  source: { name: string; kind: string; game: number; replay: string | null; budgetUsd: number | null };
  game: string;
  simulated: boolean;
  /** The run that asks the missing surveys; null until it is started. */
  run: RunState | null;
  /** One answer is one model call, and one more if it is invalid. */
  answers: { held: number; unasked: number };
  seats: readonly SeatInfo[];
  moments: Moment[];
  messages: MessageEffect[];
  influences: Influence[];
}

/** A trace as far as its surveys are in. It calls no model. */
export async function traceDetailOf(services: Services, address: Address): Promise<TraceDetail> {
  const { database } = services;
  const { run, deal, transcript, from, traceName } = await subjectAt(database, address);
  const trace = await findRun(database, { name: traceName });
  const tasks = trace ? await loadTasks<unknown, ProbeAnswer[]>(database, trace.id) : [];
  const moments = momentsOf(
    deal,
    transcript,
    from,
    tasks.flatMap(({ output }) => output ?? []),
  );
  const messages = messageEffects(transcript, moments);
  const unasked = moments.flatMap((moment) => moment.unasked).length;
  return {
    source: {
      name: run.name,
      kind: run.kind,
      game: address.game,
      replay: address.replay ?? null,
      budgetUsd: run.spec.budgetUsd,
    },
    game: deal.game.name,
    simulated: run.simulated,
    run: trace && (await taskRunOf(services, trace)),
    answers: { held: moments.flatMap(({ suspicions }) => Object.keys(suspicions)).length - unasked, unasked },
    seats: transcript.seats,
    moments,
    messages,
    influences: influencesOf(messages),
  };
}
