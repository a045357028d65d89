import { seededDraws } from "./draws";
import { sum } from "./mean";
import { type Sample, toSample, type Weighting } from "./sample";
import { equivalenceP, signFlip } from "./sign-flip";

/** The standard normal's 80th percentile. */
const FOR_POWER = 0.8416;

/** What the data say of how large an effect could be. */
export interface Bounds {
  /** Of two one-sided tests against the margin. */
  pEquivalence: number;
  /** The smallest effect that a test at `level` would find four times in five. Null if no p could be that low, or no level was given. */
  detectable: number | null;
}

/** With games as the independent unit. */
function standardError({ sums, weights, totalSum, totalWeight }: Sample): number {
  const residuals = Array.from(
    sums,
    (total, game) => (total - ((weights[game] as number) * totalSum) / totalWeight) ** 2,
  );
  return Math.sqrt((sum(residuals) * sums.length) / (sums.length - 1)) / totalWeight;
}

/** Like `createInference`, and with the same draws. */
export function createBounds(
  options: { seed?: number; weighting?: Weighting } = {},
): (games: readonly (readonly number[])[], margin: number, level?: number) => Bounds | null {
  const { seed = 1, weighting = "units" } = options;
  const flips = seededDraws(seed, "sign flips");
  return (games, margin, level) => {
    const sample = toSample(games, weighting);
    if (sample.sums.length === 0) return null;
    // The test passes an estimate that is half its interval's width from zero.
    const ci = level === undefined ? null : signFlip(sample, flips, level).ci;
    return {
      pEquivalence: equivalenceP(sample, flips, margin),
      detectable: ci && (ci[1] - ci[0]) / 2 + FOR_POWER * standardError(sample),
    };
  };
}
