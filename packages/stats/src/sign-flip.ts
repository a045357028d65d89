import type { Draws } from "./draws";
import { ranked } from "./ranked";
import { type Interval, type Sample, withoutRoundingError } from "./sample";

const MOST_PATTERNS = 5000;
const LEVEL = 0.05;

/**
 * The two-sided sign-flip test of no effect, and the interval of every effect δ that it doesn't reject.
 *
 * A pattern splits the games in two. With A and B the two sides' totals of (sum − weight × δ), it is a hit when
 * |A − B| ≥ |A + B|, that is when A × B ≤ 0, that is when δ lies between the two sides' means. So each pattern is a
 * hit on one span of δ, every span holds the estimate, and the interval ends where too few spans remain.
 */
export function signFlip(sample: Sample, draws: Draws): { p: number; ci: Interval | null } {
  const { sums, weights, totalSum, totalWeight, tolerance } = sample;
  const patterns = signPatterns(sums.length, draws);
  const flippedSums = flippedTotals(sums, patterns);
  const flippedWeights = flippedTotals(weights, patterns);
  const lows = new Float64Array(patterns.count).fill(-Infinity);
  const highs = new Float64Array(patterns.count).fill(Infinity);
  let hits = 0;
  for (let pattern = 0; pattern < patterns.count; pattern++) {
    const sum = flippedSums[pattern] as number;
    const weight = flippedWeights[pattern] as number;
    // Flipping no game, or every game, is a tie at any δ.
    if (weight > 0 && weight < totalWeight) {
      const flipped = withoutRoundingError(sum / weight, tolerance);
      const kept = withoutRoundingError((totalSum - sum) / (totalWeight - weight), tolerance);
      lows[pattern] = Math.min(flipped, kept);
      highs[pattern] = Math.max(flipped, kept);
    }
    if ((lows[pattern] as number) <= 0 && (highs[pattern] as number) >= 0) hits++;
  }
  const fewestHits = Math.floor(LEVEL * patterns.count) + 1;
  const low = ranked(lows, fewestHits - 1);
  const high = ranked(highs, patterns.count - fewestHits);
  return { p: hits / patterns.count, ci: Number.isFinite(low) ? [low, high] : null };
}

interface Patterns {
  count: number;
  /** A bit for each game. The word for games 32k to 32k + 31 of a pattern is at k × count + pattern. */
  words: Uint32Array;
}

function signPatterns(games: number, draws: Draws): Patterns {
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
function flippedTotals(values: Float64Array, { count, words }: Patterns): Float64Array {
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
