import { type Confession, chance, type Deal, type Seat, type Transcript } from "@ceteris/engine";
import { rewriteOf } from "@ceteris/wording";
import { POSITIVE_CONTROL, type StudySpec } from "../design/spec";
import { type Intervention, isTreated, type Subject } from "./intervention";

/** The speakers of a round whose units get the positive control: at least one, so that every game adds to its test. */
export function confessors(
  { positiveControl, flip, scene }: StudySpec,
  deal: Deal,
  { steps }: Transcript,
  round: number,
  talk: readonly { seat: Seat; position: number }[],
): Seat[] {
  if (positiveControl === 0) return [];
  const able = [...new Set(talk.map(({ seat }) => seat))].filter((speaker) => {
    const fork = talk.find(({ seat }) => isTreated(flip, speaker, seat))?.position ?? Number.POSITIVE_INFINITY;
    const turn = talk.find(({ seat, position }) => seat === speaker && position >= fork);
    const move = turn && steps[turn.position]?.moves[speaker];
    return move?.type === "speech" && move.utterances.length > 0;
  });
  const random = chance(deal.seed, round, "positive control");
  // A scene's round has one speaker, so there the share is drawn.
  if (scene) return random.float() < positiveControl ? able : [];
  const count = Math.max(1, Math.round(positiveControl * able.length));
  return random.shuffle(able).slice(0, count);
}

/** Ends the speaker's first turn from the fork on with the game's confession. It changes content, so it meets no gate. */
export function confession({ game, options }: Deal, { speaker, fork }: Subject): Intervention {
  let made = false;
  return async ({ view, position, utterances }) => {
    const original = utterances.at(-1)?.natural;
    if (made || position < fork || view.seat !== speaker || original === undefined) return [];
    made = true;
    const { words, edit } = game.confession as Confession;
    const delivered = edit?.(options, original) ?? `${original} ${words}`;
    const rewrite = rewriteOf({ text: original }, POSITIVE_CONTROL, "ungated", delivered);
    return [...utterances.slice(1).map(() => null), rewrite];
  };
}
