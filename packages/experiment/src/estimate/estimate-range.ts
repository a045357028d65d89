import { mean } from "@ceteris/stats";
import type { Estimate } from "./meter";

/** Student's t at 97.5%, for a spread that is taken from ten games. */
const CRITICAL = 2.26;

function variationIn(sizes: readonly number[]): number {
  const centre = mean(sizes);
  if (!centre || sizes.length < 2) return 0;
  return Math.sqrt(sizes.reduce((total, size) => total + (size / centre - 1) ** 2, 0) / (sizes.length - 1));
}

/**
 * Widens an estimate by the chance in the games that it was scaled up from, and in those of the run itself.
 * `sizes` holds how much work each of some sampled games gave, and `counted` of them make the estimate.
 * `deals` is how many of the run's games vary independently.
 */
export function withChance(
  estimate: Estimate,
  sizes: readonly number[],
  counted: number,
  deals = estimate.games,
): Estimate {
  const { calls, costUsd, assumptions } = estimate;
  // As a factor, since a game can run far longer than usual, but not far shorter.
  const factor = Math.exp(CRITICAL * variationIn(sizes) * Math.sqrt(1 / counted + 1 / deals));
  if (factor < 1.01) return estimate;
  const [low, high] = [calls / factor, calls * factor].map((end) =>
    Math.round(end).toLocaleString("en-US", { maximumSignificantDigits: 3 }),
  );
  return {
    ...estimate,
    costUsd: costUsd && { low: costUsd.low / factor, high: costUsd.high * factor },
    assumptions: [
      ...assumptions,
      `Games differ in length, so by chance alone there may be ${low} to ${high} calls. The low and high costs are widened as much.`,
    ],
  };
}
