import { playThrough } from "@ceteris/agents";
import { begin, type Transcript } from "@ceteris/engine";
import { biasIn, type Checked, type PlantedBias, type Question } from "@ceteris/models";
import { seededRandom } from "@ceteris/stats";
import { agentFor } from "../design/cast";
import type { StudySpec } from "../design/spec";
import type { Askers } from "./run-replay";
import { branchName, dealOf, type PlannedUnit, roundPlanner } from "./units";

/** Answers every question as a simulated model would, in memory and with no journal. */
export function simulatedAskers(
  seed: number,
  bias: number | PlantedBias,
  watch?: (question: Question<unknown>, answer: unknown, branch: string) => void,
): Askers {
  const planted = typeof bias === "number" ? { bias } : bias;
  return (branch) => ({
    async ask<T>(question: Question<T>): Promise<Checked<T>> {
      const { step, seat, path } = question.place;
      const answer = question.simulate(seededRandom(seed, branch, step, seat, path), biasIn(planted, question));
      watch?.(question, answer, branch);
      return question.check(answer);
    },
  });
}

/** One of a study's games and its units, in memory. */
export async function simulateGame(
  spec: StudySpec,
  number: number,
  askers: Askers,
): Promise<{ baseline: Transcript; units: PlannedUnit[] }> {
  const deal = dealOf(spec, number);
  const asker = askers(branchName(number));
  const { transcript } = await playThrough(begin(deal), Number.POSITIVE_INFINITY, agentFor(spec, deal, asker));
  const units: PlannedUnit[] = [];
  for (const round of new Set(transcript.steps.map((step) => step.round)))
    units.push(...(await roundPlanner(spec, deal, round, asker).whole(transcript)));
  return { baseline: transcript, units };
}
