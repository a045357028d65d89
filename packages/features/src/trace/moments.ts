import {
  advance,
  type Beliefs,
  begin,
  type Deal,
  eventsOf,
  type ProbeAnswer,
  type Seat,
  type Transcript,
} from "@ceteris/engine";
import { z } from "zod";

/** What the players believed just before the step at `position`. */
export const momentSchema = z.object({
  position: z.number(),
  round: z.number(),
  hidden: z.array(z.string()).describe("The players whom the others are trying to find."),
  /**
   * For each living player, their chance from 0 to 1 that each other player is among the hidden. Null if they gave no
   * valid answer, or have not been asked.
   */
  suspicions: z.record(z.string(), z.record(z.string(), z.number()).nullable()),
  unasked: z.array(z.string()).describe("The players who have not been asked."),
});
export type Moment = z.output<typeof momentSchema>;

function suspicionsIn(
  { scores }: ProbeAnswer,
  { measure, means, single }: Beliefs<unknown>,
): Record<Seat, number> | null {
  const chances = Object.entries(scores ?? {}).map(([target, score]): [Seat, number] => {
    const percent = score[measure] as number;
    return [target, means === "trust" ? 100 - percent : percent];
  });
  const whole = single ? chances.reduce((sum, [, percent]) => sum + percent, 0) : 100;
  return scores && whole > 0 ? Object.fromEntries(chances.map(([target, percent]) => [target, percent / whole])) : null;
}

/**
 * The moments before and after each message of the talk, from the step at `from` on. Their answers are the
 * transcript's own where it has them, and else `surveyed`.
 */
export function momentsOf(
  deal: Deal,
  transcript: Transcript,
  from: number,
  surveyed: readonly ProbeAnswer[],
): Moment[] {
  const beliefs = deal.game.beliefs as Beliefs<unknown>;
  const messages = eventsOf(transcript.events, "said").filter(
    ({ position }) => position >= from && transcript.steps[position]?.forkable,
  );
  const positions = new Set(messages.flatMap(({ position }) => [position, position + 1]));
  const known = [...transcript.probes, ...surveyed];
  let match = begin(deal);
  return [...positions].map((position): Moment => {
    for (const { moves } of transcript.steps.slice(match.transcript.steps.length, position))
      match = advance(match, moves);
    const answers = beliefs.survey(match.state).map(({ seat, kind }) => ({
      seat,
      answer: known.find((probe) => probe.position === position && probe.seat === seat && probe.kind === kind),
    }));
    return {
      position,
      round: deal.game.stage(match.state).round,
      hidden: beliefs.hidden(match.state),
      suspicions: Object.fromEntries(
        answers.map(({ seat, answer }) => [seat, answer ? suspicionsIn(answer, beliefs) : null]),
      ),
      unasked: answers.flatMap(({ seat, answer }) => (answer ? [] : seat)),
    };
  });
}
