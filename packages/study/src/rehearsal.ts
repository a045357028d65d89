import { playThrough } from "@ceteris/agents";
import { begin, type Transcript } from "@ceteris/engine";
import type { Asker, Checked, Question } from "@ceteris/models";
import { seededRandom } from "@ceteris/stats";
import { armName, armOf } from "@ceteris/wording";
import { agentFor } from "./cast";
import { armIntervention } from "./intervention";
import { type Assignment, branchName, dealOf, type PlannedUnit, planRound, type Unit } from "./plan";
import { playReplay, type Replayed } from "./replay";
import type { StudySpec } from "./spec";

/** Gives each branch its asker. */
export type Askers = (branch: string) => Asker;

/** Answers every question as a simulated model would, in memory and with no journal. */
export function simulatedAskers(
  seed: number,
  bias: number,
  watch?: (question: Question<unknown>, answer: unknown, branch: string) => void,
): Askers {
  return (branch) => ({
    async ask<T>(question: Question<T>): Promise<Checked<T>> {
      const { step, seat, path } = question.place;
      const answer = question.simulate(seededRandom(seed, branch, step, seat, path), { bias });
      watch?.(question, answer, branch);
      return question.check(answer);
    },
  });
}

/** One of a study's games and its units, in memory. */
export async function rehearseGame(
  spec: StudySpec,
  number: number,
  askers: Askers,
): Promise<{ baseline: Transcript; units: PlannedUnit[] }> {
  const deal = dealOf(spec, number);
  const asker = askers(branchName(number));
  const { transcript } = await playThrough(begin(deal), Number.POSITIVE_INFINITY, agentFor(spec, deal, asker));
  const units: PlannedUnit[] = [];
  for (const round of new Set(transcript.steps.map((step) => step.round)))
    units.push(...(await planRound(spec, deal, transcript, round, asker)));
  return { baseline: transcript, units };
}

/** One replay of a study. */
export function replayUnit(
  spec: StudySpec,
  number: number,
  baseline: Transcript,
  unit: Unit,
  assignment: Assignment,
  askers: Askers,
): Promise<Replayed> {
  const deal = dealOf(spec, number);
  const asker = askers(branchName(number, { ...assignment, unit: unit.name }));
  const arm = spec.arms.find((each) => armName(each) === assignment.arm);
  return playReplay(
    deal,
    baseline,
    unit,
    agentFor(spec, deal, asker),
    arm ? armIntervention(spec, deal, armOf(arm), unit, asker) : undefined,
  );
}
