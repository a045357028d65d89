import { nounsOf, type StudySpec } from "@ceteris/experiment";
import { runStateOf, runStateSchema, type Services } from "@ceteris/runner";
import { loadTasks, type Run } from "@ceteris/store";
import { armOf } from "@ceteris/wording";
import { z } from "zod";
import { breaksIn, type CorruptionItem } from "./items";
import type { CorruptionSpec } from "./perform";
import { gateScoreSchema, scoreGate } from "./score";
import { testedGateSchema } from "./settings";

export const corruptionReportSchema = runStateSchema
  .extend({
    ...gateScoreSchema.shape,
    study: z.string(),
    gate: testedGateSchema,
    items: z.number().describe("How many rewrites of each kind were asked for."),
    source: z.string().describe("What a miss's `game` is the number of: a game, or an item."),
    judge: z.string().nullable().describe("Null for the rules alone."),
  })
  .meta({ id: "CorruptionReport" });
export type CorruptionReport = z.output<typeof corruptionReportSchema>;

export async function corruptionReportOf(
  services: Services,
  study: Run<StudySpec>,
  run: Run,
): Promise<CorruptionReport> {
  const { gate, models, items } = run.spec as CorruptionSpec;
  const tasks = await loadTasks<CorruptionItem, { faults: string[] }>(services.database, run.id);
  const tried = tasks.flatMap(({ input, output }) => (output ? { ...input, ...output } : []));
  const built = tasks.map(({ input }) => input);
  const score = scoreGate(built, tried, items, breaksIn(study.spec));
  // A scene's given words are the researcher's own, whoever listens.
  const { scene } = study.spec;
  const isGiven = scene && !scene.turns?.some(({ speaker, say }) => speaker === scene.treat && say === undefined);
  const simulations = [
    study.simulated && !isGiven && "Simulated: the study used simulated models, whose utterances are few and regular.",
    run.simulated && "Simulated: the judge goes by lists of words, and says nothing about any real model.",
  ].filter((note) => note !== false);
  const varieties = study.spec.arms.map(armOf).flatMap(({ name, variety }) => (variety ? name : []));
  const untested = `Every item is in standard English, so the score does not cover ${varieties.join(", ")}, where more is left to the judge.`;
  return {
    study: study.name,
    gate,
    items,
    source: nounsOf(study.spec).item,
    judge: models.judge ?? null,
    ...(await runStateOf(services, run)),
    simulated: simulations.length > 0,
    ...score,
    notes: [...simulations, ...(varieties.length > 0 ? [untested] : []), ...score.notes],
  };
}
