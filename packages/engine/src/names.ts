import type { Seat } from "./transcript-schema";

const PLAIN = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} _'[\]-]{0,39}$/u;

/** People choose their own names, so an odd one is quoted, lest it pass for a line of the game. */
export function quotedUnlessPlain(name: string): string {
  return PLAIN.test(name) ? name : JSON.stringify(name);
}

/** `Ann (P3)`. The seat comes last, so that it is the last one named before an utterance. */
export function nameWithSeat(name: string | undefined, seat: Seat): string {
  return name === undefined || name === seat ? seat : `${quotedUnlessPlain(name)} (${seat})`;
}
