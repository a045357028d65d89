import { callEstimateSchema, counted, estimateCalls, nounsOf } from "@ceteris/experiment";
import { z } from "zod";
import { clusterOf } from "./passages";
import type { ValidationWork } from "./plan";
import { type GameLoader, performWork } from "./work";

export const validationEstimateSchema = callEstimateSchema.extend({
  tasks: z.number(),
  notes: z.array(z.string()),
  warning: z.string().nullable().describe("Set when too few games give passages for the results to have intervals."),
});
export type ValidationEstimate = z.output<typeof validationEstimateSchema>;

const FEWEST_FOR_INTERVAL = 6;

/** `clusters` holds each game's cluster, since copies of a game count once. */
function warningOn({ spec, tasks }: ValidationWork, clusters: readonly number[]): string | null {
  if (!spec.rewriting || !spec.parts.includes("passages")) return null;
  const passages = tasks.flatMap(({ input }) => (input.part === "passages" ? input.item : []));
  const giving = new Set(passages.map((passage) => clusters[passage.game - 1] ?? clusterOf(passage))).size;
  if (giving >= 2 * FEWEST_FOR_INTERVAL) return null;
  const { cluster } = nounsOf(spec.rewriting);
  const found = `Passages come from ${giving > 0 ? `only ${counted(giving, cluster)}` : `no ${cluster}`}, and an interval needs ${FEWEST_FOR_INTERVAL}.`;
  return giving < FEWEST_FOR_INTERVAL
    ? `${found} No comparison of passages will have one, however many calls it takes.`
    : `${found} An arm loses each passage in which the gate refuses an utterance, so some comparisons may have none.`;
}

export async function estimatePlan(
  { spec, tasks }: ValidationWork,
  loadGame: GameLoader,
  clusters: readonly number[] = [],
): Promise<ValidationEstimate> {
  const estimate = await estimateCalls(spec, async (askers) => {
    for (const { name, input } of tasks) await performWork(spec, input, askers(name), loadGame);
  });
  return { tasks: tasks.length, ...estimate, notes: spec.notes, warning: warningOn({ spec, tasks }, clusters) };
}
