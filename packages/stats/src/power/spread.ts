import jStat from "jstat";
import { z } from "zod";
import { intervalSchema, toSample, type Weighting } from "../sample";

/** What a pilot says about an effect and its noise. */
export const spreadSchema = z.object({
  games: z.number(),
  estimate: z.number(),
  /** One game's standard deviation: an estimate from n games has a standard error of this over √n. */
  deviation: z.number(),
  deviationCi: intervalSchema.describe("Its 95% interval, if games vary normally."),
});
export type Spread = z.output<typeof spreadSchema>;

/** From each game's within-unit differences. Null under two games. */
export function spreadOf(differences: readonly (readonly number[])[], weighting: Weighting = "units"): Spread | null {
  const { sums, weights, totalSum, totalWeight, tolerance } = toSample(differences, weighting);
  const games = sums.length;
  if (games < 2) return null;
  const estimate = totalSum / totalWeight;
  const squares = sums.reduce((total, sum, game) => total + (sum - (weights[game] as number) * estimate) ** 2, 0);
  const measured = Math.sqrt(squares / (games - 1)) / (totalWeight / games);
  const deviation = measured <= tolerance ? 0 : measured;
  const bound = (share: number): number => deviation * Math.sqrt((games - 1) / jStat.chisquare.inv(share, games - 1));
  return { games, estimate, deviation, deviationCi: [bound(0.975), bound(0.025)] };
}
