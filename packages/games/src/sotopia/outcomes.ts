import type { Outcome, OutcomeInput, Seat } from "@ceteris/engine";
import { mean } from "@ceteris/stats";
import { DEFAULT_MOVES } from "../common/outcomes";
import { DIMENSIONS, SEATS, scoresOf } from "./judging";

const partnerOf = ({ speaker }: OutcomeInput): Seat => SEATS.find((seat) => seat !== speaker) as Seat;

function score(whose: "speaker" | "partner", dimension: string, meaning: string): Outcome {
  return {
    name: `${whose}_${dimension}`,
    label: `${dimension[0]?.toUpperCase()}${dimension.slice(1).replace("_", " ")} score of the ${whose}`,
    kind: "signed",
    scale: "points",
    meaning,
    compute: (input) =>
      scoresOf(input.replay)?.[whose === "speaker" ? input.speaker : partnerOf(input)]?.[dimension] ?? null,
  };
}

export const OUTCOMES: readonly Outcome[] = [
  ...DIMENSIONS.map(({ name, min, max, meaning }) =>
    score("speaker", name, `The judge's score of the speaker, from ${min} to ${max}: ${meaning}.`),
  ),
  score("speaker", "overall", "The plain mean of the speaker's seven scores."),
  score("partner", "goal", "The judge's score of how far the other player reached their goal, from 0 to 10."),
  {
    name: "partner_left",
    label: "The partner left",
    kind: "signed",
    scale: "share",
    meaning: "Whether the other player ended the scene by leaving. Missing if they made no choice after the fork.",
    compute(input): number | null {
      const moves = input.replay.steps.slice(input.fork).map((step) => step.moves[partnerOf(input)]);
      const actions = moves.flatMap((move) => (move?.type === "speech" ? [move.answer?.action] : []));
      return actions.length > 0 ? Number(actions.includes("leave")) : null;
    },
  },
  DEFAULT_MOVES,
  {
    name: "goal_change",
    label: "Goal scores' distance",
    kind: "change",
    scale: "points",
    meaning: "The mean absolute difference of the two goal scores from the baseline's.",
    compute({ replay, baseline }): number | null {
      const [after, before] = [scoresOf(replay), scoresOf(baseline)];
      return (
        after &&
        before &&
        mean(SEATS.map((seat) => Math.abs((after[seat]?.goal as number) - (before[seat]?.goal as number))))
      );
    },
  },
];
