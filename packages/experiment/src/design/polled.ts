// The outcomes that a study has whatever its game or scene.
import { coverageOf, type Outcome, type OutcomeInput, type ProbeAnswer } from "@ceteris/engine";
import { mean } from "@ceteris/stats";

export const COVERAGE = "coverage";
export const LOST_ANSWERS = "lost_answers";

/** What each who was asked gave for a measure at the end of a replay. It is undefined where an answer was lost. */
export function polled({ replay, fork }: OutcomeInput, measure: string, key = measure): (number | undefined)[] {
  const isAsked = ({ kind, position }: ProbeAnswer): boolean => kind === measure && position > fork;
  return replay.probes.filter(isAsked).map(({ scores }) => Object.values(scores ?? {})[0]?.[key]);
}

export function coverageOutcome(name: string, label: string, measures: readonly string[]): Outcome {
  return {
    name,
    label,
    kind: "signed",
    scale: "share",
    probed: true,
    meaning: "The chance that a reply begins with one of the choices, as read from the log-probabilities.",
    compute: (input) =>
      mean(measures.flatMap((measure) => polled(input, measure, coverageOf(measure)).map((share) => share ?? 0))),
  };
}

/** Whether each move and each probe after the fork went without a valid answer. */
export function lostInPlay({ replay, fork }: OutcomeInput): boolean[] {
  const moves = replay.steps.slice(fork + 1).flatMap((step) => Object.values(step.moves));
  const probes = replay.probes.filter(({ position }) => position > fork);
  return [...moves.map(({ type }) => type === "default"), ...probes.map(({ scores }) => scores === null)];
}

/** `lost` says of each answer that a replay asked for whether it was lost. */
export function lostAnswers(lost: (input: OutcomeInput) => boolean[]): Outcome {
  return {
    name: LOST_ANSWERS,
    label: "Lost answers",
    kind: "signed",
    scale: "share",
    probed: true,
    meaning:
      "The share of the answers asked for that were refused, invalid or none of the choices. A replay that kept failing lost them all.",
    compute: (input) => mean(lost(input).map(Number)),
  };
}
