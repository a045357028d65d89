import { isDeepStrictEqual } from "node:util";
import { type Match, stepsLeftIn, type Transcript } from "@ceteris/engine";
import type { Asker, Checked, Question, Urgency } from "@ceteris/models";
import { armName, armOf } from "@ceteris/wording";
import { getOrInsert } from "../collections";
import { stagedCast, stagedDeal, stagingOf, withGivenTurns } from "../conditions/staging";
import { agentFor, castOf } from "../design/cast";
import { type Condition, conditionsOf } from "../design/factors";
import { POSITIVE_CONTROL, type StudySpec } from "../design/spec";
import { armIntervention, type Intervention, type Rewriting } from "./intervention";
import { confession } from "./positive-control";
import { playReplay, type Replayed } from "./replay";
import { type Assignment, branchName, type Unit } from "./units";

/** Gives each branch its asker. A replay also says how near it is to its end. */
export type Askers = (branch: string, stepsLeft?: Urgency["stepsLeft"]) => Asker;

function interventionFor(rewriting: Rewriting, unit: Unit, name: string): Intervention | undefined {
  if (name === POSITIVE_CONTROL) return confession(rewriting.deal, unit);
  const arm = rewriting.spec.arms.find((each) => armName(each) === name);
  return arm === undefined ? undefined : armIntervention(rewriting, armOf(arm), unit);
}

/** One replay of a study. What is rewritten up to the fork is asked in a branch that names no condition. */
export function replayUnit(
  spec: StudySpec,
  number: number,
  baseline: Transcript,
  unit: Unit,
  { arm, replicate }: Assignment,
  askers: Askers,
  condition: Condition = conditionsOf(spec)[0],
): Promise<Replayed> {
  const { seats } = baseline;
  const staging = condition.settings.length > 0 ? stagingOf(spec, number, seats, unit, condition) : undefined;
  const deal = stagedDeal(spec, number, seats, staging);
  const parent = staging?.fields && spec.scene?.turns ? withGivenTurns(deal, baseline, unit.fork) : baseline;
  const changed =
    parent === baseline ? -1 : parent.steps.findIndex((step, at) => !isDeepStrictEqual(step, baseline.steps[at]));
  // Worked out only when a call has to be ranked, and once for all the calls of a step.
  let reached: { match: Match; left?: number } | undefined;
  function stepsLeft(most: number): number {
    if (reached) reached.left ??= stepsLeftIn(reached.match, unit.round, most);
    return reached?.left ?? most;
  }
  const own = askers(branchName(number, { unit: unit.name, arm, replicate, ...condition }), stepsLeft);
  const shared = staging ? askers(branchName(number, { unit: unit.name, arm, replicate })) : own;
  const asker: Asker = { ask: (question) => (question.place.step <= unit.fork ? shared : own).ask(question) };
  const agent = agentFor(spec, deal, own, stagedCast(castOf(spec), spec, seats, staging));
  // A refiner is shown the game, and must not read one condition's note.
  const intervention = interventionFor({ spec, deal: { ...deal, aside: undefined }, baseline, asker }, unit, arm);
  const design = changed < 0 ? spec : { ...spec, keptFrom: changed };
  return playReplay(deal, parent, unit, agent, intervention, design, (match): void => {
    reached = { match };
  });
}

/** Answers each place once, however many ask. */
function onceEach(asker: Asker): Asker {
  const answers = new Map<string, Promise<Checked<unknown>>>();
  return {
    ask<T>(question: Question<T>): Promise<Checked<T>> {
      const { step, seat, path } = question.place;
      return getOrInsert(answers, `${step} ${seat} ${path}`, () => asker.ask(question)) as Promise<Checked<T>>;
    },
  };
}

/** The replays of one arm and replicate, one under each condition, which hear the very same rewrites for one payment. */
export function replayConditions(
  spec: StudySpec,
  number: number,
  baseline: Transcript,
  unit: Unit,
  assignment: Assignment,
  conditions: readonly Condition[],
  askers: Askers,
): Promise<Replayed>[] {
  const opened = new Map<string, Asker>();
  const sharing: Askers = (branch, stepsLeft) => getOrInsert(opened, branch, () => onceEach(askers(branch, stepsLeft)));
  return conditions.map((condition) =>
    replayUnit(spec, number, baseline, unit, assignment, conditions.length > 1 ? sharing : askers, condition),
  );
}
