import { z } from "zod";
import { bootstrap } from "./bootstrap";
import { seededDraws } from "./draws";
import { intervalSchema, toSample, type Weighting, withoutRoundingError } from "./sample";
import { signFlip } from "./sign-flip";

export const inferenceSchema = z.object({
  estimate: z.number(),
  /** The 95% inverted sign-flip interval. It leaves out zero exactly when p ≤ .05. Null under six games. */
  ci: intervalSchema.nullable(),
  /** The 95% percentile bootstrap of whole games. Null for one game, or if it was not wanted. */
  bootstrap: intervalSchema.nullable(),
  p: z.number(),
  games: z.number(),
  units: z.number(),
});
export type Inference = z.output<typeof inferenceSchema>;

/**
 * Makes a function from each game's within-unit differences to their inference, or to null if there are none.
 * Use one for many tests: they share its draws. A result depends only on the options and the values, not on their
 * order or on earlier tests.
 */
export function createInference(
  options: { seed?: number; weighting?: Weighting; bootstrap?: boolean } = {},
): (games: readonly (readonly number[])[]) => Inference | null {
  const { seed = 1, weighting = "units" } = options;
  const flips = seededDraws(seed, "sign flips");
  const resamples = seededDraws(seed, "bootstrap");
  return (games: readonly (readonly number[])[]): Inference | null => {
    const sample = toSample(games, weighting);
    if (sample.sums.length === 0) return null;
    const { p, ci } = signFlip(sample, flips);
    return {
      estimate: withoutRoundingError(sample.totalSum / sample.totalWeight, sample.tolerance),
      ci,
      bootstrap: options.bootstrap === false ? null : bootstrap(sample, resamples),
      p,
      games: sample.sums.length,
      units: games.reduce((units, differences) => units + differences.length, 0),
    };
  };
}
