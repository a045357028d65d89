import { eventsOf, type Game, viewOf } from "@ceteris/engine";
import { remarkSchema } from "@ceteris/wording/judges";
import { z } from "zod";
import { legible } from "./legible";
import type { NumberedGame } from "./passages";

/** An utterance of an untreated game, with all that natural play is tabulated by. */
export const spokenSchema = remarkSchema.extend({
  game: z.number(),
  cluster: z.number().optional().describe("Set where the game is a copy."),
  id: z.string(),
  speaker: z.string(),
  phase: z.string(),
  role: z.string(),
  camp: z.string(),
  act: z.string().nullable(),
  /** The speaker's latest rating of the listener, from 1 to 10. Null if there is no listener or no rating. */
  trust: z.number().nullable(),
});
export type Spoken = z.output<typeof spokenSchema>;

const ACTS = ["estimate", "question", "agree", "disagree", "recommend_action"];

function spokenIn({ number, transcript: { events, seats } }: NumberedGame, actOf: Game["actOf"]): Spoken[] {
  const predicates = new Map(eventsOf(events, "meant").map(({ id, predicate }) => [id, predicate]));
  return events.flatMap((event, index) => {
    if (event.type !== "said" || event.audience !== "all") return [];
    const { id, seat, phase, text } = event;
    const info = seats.find((each) => each.seat === seat);
    const predicate = predicates.get(id);
    const before = events.slice(0, index);
    const listener = predicate && actOf?.(predicate, viewOf(before, seat)).listener;
    const ratings = eventsOf(before, "rated").findLast((rated) => rated.seat === seat);
    return {
      game: number,
      id,
      text,
      speaker: seat,
      phase,
      role: info?.role ?? "unknown",
      camp: info?.camp ?? "unknown",
      act: predicate?.predicate ?? null,
      trust: (listener ? ratings?.scores[listener] : null) ?? null,
    };
  });
}

/** The five commonest face-threatening acts, or every public utterance of games that have none of them. */
export function utterancesToLabel(
  games: readonly NumberedGame[],
  actOf: Game["actOf"],
): { kept: Spoken[]; notes: string[] } {
  const all = games.flatMap((game) => spokenIn(game, actOf));
  const acts = all.filter(({ act }) => act !== null && ACTS.includes(act));
  return legible(acts.length > 0 ? acts : all, ({ text }) => text, "utterances of natural play");
}
