import { type ProbeAnswer, seatInfoSchema } from "@ceteris/engine";
import { namedObject } from "@ceteris/input";
import { runStateOf, runStateSchema, type Services } from "@ceteris/runner";
import { findRun, loadTasks } from "@ceteris/store";
import { z } from "zod";
import { influenceSchema, influencesOf, messageEffectSchema, messageEffects } from "./effects";
import { momentSchema, momentsOf } from "./moments";
import { type Address, subjectAt } from "./subject";

export const traceDetailSchema = namedObject("TraceDetail", {
  /** The run that played the game, and the play within it. */
  source: z.object({
    name: z.string(),
    kind: z.string(),
    game: z.number(),
    replay: z.string().nullable(),
    budgetUsd: z.number().nullable(),
  }),
  game: z.string(),
  simulated: z.boolean(),
  run: runStateSchema.nullable().describe("The run that asks the missing surveys; null until it is started."),
  /** One answer is one model call, and one more if it is invalid. */
  answers: z.object({ held: z.number(), unasked: z.number() }),
  seats: z.array(seatInfoSchema).readonly(),
  moments: z.array(momentSchema),
  messages: z.array(messageEffectSchema),
  influences: z.array(influenceSchema),
});
export type TraceDetail = z.output<typeof traceDetailSchema>;

/** A trace as far as its surveys are in. It calls no model. */
export async function traceDetailOf(services: Services, address: Address): Promise<TraceDetail> {
  const { database } = services;
  const { run, deal, transcript, from, traceName } = await subjectAt(database, address);
  const trace = await findRun(database, { name: traceName });
  const tasks = trace ? await loadTasks<unknown, ProbeAnswer[]>(database, trace.id) : [];
  const surveyed = tasks.flatMap(({ output }) => output ?? []);
  const moments = momentsOf(deal, transcript, from, surveyed);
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
    run: trace && (await runStateOf(services, trace)),
    answers: { held: moments.flatMap(({ suspicions }) => Object.keys(suspicions)).length - unasked, unasked },
    seats: transcript.seats,
    moments,
    messages,
    influences: influencesOf(messages),
  };
}
