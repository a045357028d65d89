import type { Draws } from "./draws";

const MOST_PATTERNS = 5000;

/** No sign-flip test gives a lower p, however many games there are. */
export const LEAST_P = 1 / (MOST_PATTERNS + 1);

interface Patterns {
  count: number;
  /** A bit for each game. The word for games 32k to 32k + 31 of a pattern is at k × count + pattern. */
  words: Uint32Array;
}

export function signPatterns(games: number, draws: Draws): Patterns {
  if (2 ** games <= MOST_PATTERNS) {
    return { count: 2 ** games, words: new Uint32Array(2 ** games).map((_, pattern) => pattern) };
  }
  // The observed pattern joins the drawn ones, which makes p = (hits + 1) / (draws + 1).
  const count = MOST_PATTERNS + 1;
  const length = count * Math.ceil(games / 32);
  const words = draws(length).slice(0, length);
  for (let observed = 0; observed < length; observed += count) words[observed] = 0;
  return { count, words };
}

/** Each pattern's total over the games it flips, taken eight games at a time from a table of their 256 subsets. */
export function flippedTotals(values: Float64Array, { count, words }: Patterns): Float64Array {
  const totals = new Float64Array(count);
  const subsets = new Float64Array(256);
  for (let first = 0; first < values.length; first += 8) {
    for (let bit = 0; bit < 8; bit++) {
      const value = first + bit < values.length ? (values[first + bit] as number) : 0;
      for (let rest = 0; rest < 1 << bit; rest++) subsets[(1 << bit) | rest] = (subsets[rest] as number) + value;
    }
    const start = (first >> 5) * count;
    const shift = first & 31;
    for (let pattern = 0; pattern < count; pattern++) {
      const subset = ((words[start + pattern] as number) >>> shift) & 255;
      totals[pattern] = (totals[pattern] as number) + (subsets[subset] as number);
    }
  }
  return totals;
}
