// Players' own names, in talk that goes by them and not by seats.
import type { Seat, Term } from "@ceteris/engine";
import { literal, meanWordFrequency } from "@ceteris/language";

export type Names = Readonly<Record<Seat, string>>;

/** The log frequency above which a name, such as Will, is more often a common word. */
const COMMON_WORD = 4.5;
/** Scripts with no spaces may run right up to a name. */
const JOINED = "[\\p{sc=Latin}\\p{N}]";

/** People type "ann" for Ann and "player 1" for player-1. A name that is a common word counts only as it is spelled. */
function spellingOf(name: string): RegExp {
  const runs = name.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [literal(name)];
  const isCommon = runs.length === 1 && (meanWordFrequency(name) ?? 0) > COMMON_WORD;
  return new RegExp(`(?<!${JOINED})${runs.join("[^\\p{L}\\p{N}]{0,2}")}(?!${JOINED})`, isCommon ? "u" : "iu");
}

export function nameTerms(names: Names = {}): Term[] {
  return Object.values(names).flatMap((name) => (name.trim() ? { name, spelling: spellingOf(name) } : []));
}

/** A line for a prompt that names seats; nothing where the talk goes by seats. */
export function whoIsWho(names: Names | undefined): string {
  const pairs = Object.entries(names ?? {}).map(([seat, name]) => `${seat} is ${JSON.stringify(name)}`);
  return pairs.length > 0 ? `The players go by name: ${pairs.join(", ")}.\n` : "";
}
