import type { Beliefs, Game, Outcome, OutcomeInfo, OutcomeInput } from "@ceteris/engine";
import { mean } from "@ceteris/stats";
import { outcomeOf } from "../plugins/registry";
import { COVERAGE, coverageOutcome, LOST_ANSWERS, lostAnswers, lostInPlay, polled } from "./polled";
import type { StudySpec } from "./spec";

/** How a study's replays differ from a plain one. */
export type Design = Partial<Pick<StudySpec, "replay" | "outcomes" | "read">>;

/** A reading is one question about the speaker, so of the game's outcomes it gives only the one that a confession moves. */
function readOutcomes({ outcomes, confession, beliefs }: Game): Outcome[] {
  const { measure, means, suspect } = beliefs as Beliefs<unknown>;
  const lost = (input: OutcomeInput): boolean[] => polled(input, measure).map((percent) => percent === undefined);
  const belief: Outcome = {
    ...(outcomes.find(({ name }) => name === confession?.outcome) as Outcome),
    meaning: `The listeners' mean chance of answering “${means === "trust" ? "No" : "Yes"}” to “${suspect("the speaker")}”, read from log-probabilities.`,
    compute: (input) => mean(polled(input, measure).flatMap((percent) => (percent === undefined ? [] : percent / 100))),
    lost: (input) => mean(lost(input).map(Number)) ?? 0,
  };
  return [belief, lostAnswers(lost), coverageOutcome(COVERAGE, "Coverage", [measure])];
}

const LOST_IN_PLAY = lostAnswers(lostInPlay);

/** The outcomes that a study's kind of replay can give. */
export function outcomesIn(game: Game, { replay, read, outcomes = [] }: Design): readonly Outcome[] {
  const usual = replay === "probe" && read ? readOutcomes(game) : game.outcomes;
  const lost = usual.some(({ name }) => name === LOST_ANSWERS) ? [] : [LOST_IN_PLAY];
  const all = [...usual, ...lost, ...outcomes.map(outcomeOf)];
  return replay === "probe" ? all.filter(({ probed }) => probed) : all;
}

const MARGINS: Record<OutcomeInfo["scale"], number> = { share: 0.05, points: 0.5, count: 0.25 };

/** Undefined for an outcome that gets no verdict: a change outcome has no sign, and one with a caution is biased. */
export function defaultMargin({ kind, caution, scale }: OutcomeInfo): number | undefined {
  return kind === "signed" && !caution ? MARGINS[scale] : undefined;
}
