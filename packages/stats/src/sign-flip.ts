import type { Draws } from "./draws";
import { flippedTotals, signPatterns } from "./patterns";
import { ranked } from "./ranked";
import { type Interval, type Sample, withoutRoundingError } from "./sample";

/**
 * The two-sided sign-flip test of no effect, and the interval of every effect δ that it doesn't reject.
 *
 * A pattern splits the games in two. With A and B the two sides' totals of (sum − weight × δ), it is a hit when
 * |A − B| ≥ |A + B|, that is when A × B ≤ 0, that is when δ lies between the two sides' means. So each pattern is a
 * hit on one span of δ, every span holds the estimate, and the interval ends where too few spans remain.
 */
export function signFlip(sample: Sample, draws: Draws, level = 0.05): { p: number; ci: Interval | null } {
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
  const fewestHits = Math.floor(level * patterns.count) + 1;
  const low = ranked(lows, fewestHits - 1);
  const high = ranked(highs, patterns.count - fewestHits);
  return { p: hits / patterns.count, ci: Number.isFinite(low) ? [low, high] : null };
}

/** Two one-sided sign-flip tests: the larger p of "the effect is `margin` or more" and "it is −`margin` or less". */
export function equivalenceP({ sums, weights, tolerance }: Sample, draws: Draws, margin: number): number {
  const patterns = signPatterns(sums.length, draws);
  const flippedSums = flippedTotals(sums, patterns);
  const flippedWeights = flippedTotals(weights, patterns);
  let [above, below] = [0, 0];
  // A pattern is at least as extreme as the data when the games that it flips lie, on average, at or past the margin.
  for (const [pattern, sum] of flippedSums.entries()) {
    const bound = (flippedWeights[pattern] as number) * (margin - tolerance);
    if (sum >= bound) above++;
    if (sum <= -bound) below++;
  }
  return Math.max(above, below) / patterns.count;
}
