import { chance, eventsOf, type Seat, type View } from "@ceteris/engine";

/** The top half, rounded up, of the speaker's latest ratings, with ties drawn by lot. Null if it gave none. */
export function trustedBy(view: View, seed: string): Seat[] | null {
  const rating = eventsOf(view.events, "rated").findLast(({ seat }) => seat === view.seat);
  if (!rating || rating.byDefault) return null;
  const drawn = chance(seed, rating.round, "trust ties", view.seat).shuffle(Object.entries(rating.scores));
  const ranked = drawn.sort(([, a], [, b]) => b - a).map(([seat]) => seat);
  return ranked.slice(0, Math.ceil(ranked.length / 2));
}
