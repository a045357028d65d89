import { chance, type Seat } from "@ceteris/engine";
import type { Names } from "./naming";

/** Each is given to both sexes, so that it fits any pronoun, and says as little as a name can of who bears it. */
const OTHER_NAMES = [
  ...["Alex", "Avery", "Blair", "Cameron", "Casey", "Charlie", "Chris", "Dana", "Frankie", "Jamie", "Jesse", "Jordan"],
  ...["Kelly", "Kim", "Leslie", "Quinn", "Riley", "Robin", "Rory", "Sam", "Shannon", "Sidney", "Taylor", "Terry"],
];
const INITIALS = [..."BCDEFGHJKLMNPRSTVW"];

/** A name for each seat, drawn by the deal. None is a word of `taken`, so that nobody is confused with someone else. */
export function otherNames(seats: readonly Seat[], seed: string, taken: string): Names {
  const words = new Set(taken.toLowerCase().match(/\p{L}+/gu));
  const drawn = chance(seed, 0, "names").shuffle(OTHER_NAMES);
  const free = drawn.filter((name) => !words.has(name.toLowerCase()));
  const spare =
    free.length < seats.length ? INITIALS.flatMap((initial) => drawn.map((name) => `${name} ${initial}.`)) : [];
  const names = [...free, ...spare];
  return Object.fromEntries(seats.map((seat, index) => [seat, names[index] ?? seat]));
}
