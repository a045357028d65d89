import { z } from "zod";
import { sum } from "./mean";

export const intervalSchema = z.tuple([z.number(), z.number()]).meta({ id: "Interval" });
export type Interval = z.output<typeof intervalSchema>;
export type Weighting = "units" | "games";

/** Games reduced to what inference needs. The mean over any of them is their sums over their weights. */
export interface Sample {
  sums: Float64Array;
  weights: Float64Array;
  totalSum: number;
  totalWeight: number;
  /** A mean this near to zero is rounding error. */
  tolerance: number;
}

export function toSample(games: readonly (readonly number[])[], weighting: Weighting): Sample {
  let largest = 0;
  for (const differences of games) {
    for (const difference of differences) largest = Math.max(largest, Math.abs(difference));
  }
  if (!Number.isFinite(largest)) throw new RangeError("A difference is not a finite number.");
  // Drawn patterns meet games by position, so the position must come from the values alone.
  const ordered = games
    .filter((differences) => differences.length > 0)
    .map((differences) =>
      weighting === "units"
        ? { sum: sum(differences), weight: differences.length }
        : { sum: sum(differences) / differences.length, weight: 1 },
    )
    .sort((a, b) => Math.abs(a.sum) - Math.abs(b.sum) || a.weight - b.weight || a.sum - b.sum);
  const sums = ordered.map((game) => game.sum);
  const weights = ordered.map((game) => game.weight);
  return {
    sums: Float64Array.from(sums),
    weights: Float64Array.from(weights),
    totalSum: sum(sums),
    totalWeight: sum(weights),
    tolerance: largest * 1e-10,
  };
}

export function withoutRoundingError(mean: number, tolerance: number): number {
  return Math.abs(mean) <= tolerance ? 0 : mean;
}
