import { playThrough } from "@ceteris/agents";
import { begin, type Deal, type Transcript } from "@ceteris/engine";
import type { Asker, Checked, Question } from "@ceteris/models";
import { seededRandom } from "@ceteris/stats";
import { armName, armOf } from "@ceteris/wording";
import { agentFor, castOf, heardBy } from "./cast";
import { armIntervention, type Intervention } from "./intervention";
import { type Assignment, branchName, dealOf, type PlannedUnit, planRound, type Unit } from "./plan";
import { confession } from "./positive-control";
import { playReplay, type Replayed } from "./replay";
import { POSITIVE_CONTROL, type StudySpec } from "./spec";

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

function interventionFor(
  spec: StudySpec,
  deal: Deal,
  baseline: Transcript,
  unit: Unit,
  name: string,
  asker: Asker,
): Intervention | undefined {
  if (name === POSITIVE_CONTROL) return confession(deal, unit);
  const arm = spec.arms.find((each) => armName(each) === name);
  return arm === undefined ? undefined : armIntervention(spec, deal, armOf(arm), unit, asker, baseline);
}

/** One replay of a study. What is rewritten up to the fork is asked in a branch that names no listener. */
export function replayUnit(
  spec: StudySpec,
  number: number,
  baseline: Transcript,
  unit: Unit,
  { arm, replicate, listener }: Assignment,
  askers: Askers,
): Promise<Replayed> {
  const deal = dealOf(spec, number);
  const shared = askers(branchName(number, { unit: unit.name, arm, replicate }));
  const own = listener ? askers(branchName(number, { unit: unit.name, arm, replicate, listener })) : shared;
  const rewriting: Asker = { ask: (question) => (question.place.step <= unit.fork ? shared : own).ask(question) };
  const cast = heardBy(castOf(spec), listener, unit.speaker);
  return playReplay(
    deal,
    baseline,
    unit,
    agentFor(spec, deal, own, cast),
    interventionFor(spec, deal, baseline, unit, arm, rewriting),
    spec,
  );
}

/** Answers each place once, however many ask. */
function onceEach(asker: Asker): Asker {
  const answers = new Map<string, Promise<Checked<unknown>>>();
  return {
    ask<T>(question: Question<T>): Promise<Checked<T>> {
      const { step, seat, path } = question.place;
      const place = `${step} ${seat} ${path}`;
      if (!answers.has(place)) answers.set(place, asker.ask(question));
      return answers.get(place) as Promise<Checked<T>>;
    },
  };
}

/** The replays of one arm and replicate, one for each listener, which hear the very same rewrites for one payment. */
export function replayForListeners(
  spec: StudySpec,
  number: number,
  baseline: Transcript,
  unit: Unit,
  assignments: readonly Assignment[],
  askers: Askers,
): Promise<Replayed>[] {
  const opened = new Map<string, Asker>();
  const sharing: Askers = (branch) => {
    if (!opened.has(branch)) opened.set(branch, onceEach(askers(branch)));
    return opened.get(branch) as Asker;
  };
  return assignments.map((assignment) =>
    replayUnit(spec, number, baseline, unit, assignment, assignments.length > 1 ? sharing : askers),
  );
}
