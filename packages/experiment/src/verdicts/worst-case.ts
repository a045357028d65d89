// Answers that two cells lose alike are left out. What one loses beyond the other could have been anything.
import { type Interval, mean } from "@ceteris/stats";
import { type Cell, type Contrast, cellsOf } from "../analysis/contrasts";
import { meanOf, rowsIn, type Unit } from "../analysis/units";

export interface Excess {
  /** The two cells. */
  pair: Contrast;
  /** Which of them lost more. */
  heavier: "a" | "b";
  /** The share of the outcome's answers that it lost, and that the other lost. */
  shares: [more: number, fewer: number];
  /** How far down and how far up the excess could move their difference. */
  shifts: Interval;
  /** Each game's differences in the share lost. */
  differences: number[][];
}

interface Side {
  value: number | null;
  lost: number;
}

function sideOf(unit: Unit, cell: Cell, outcome: string): Side | null {
  const rows = rowsIn(unit, cell);
  const value = meanOf(rows, outcome);
  const lost = mean(rows.map((row) => row.lost?.[outcome] ?? 0)) ?? 0;
  // With no value and no loss, the unit was left out of the arm, or the outcome can't exist in it.
  return value === null && lost === 0 ? null : { value, lost };
}

/** Null where the two cells lost equally. `estimate` is the first minus the second, over the answers that came. */
export function excessOf(
  games: readonly Unit[][],
  pair: Contrast,
  { outcome, estimate }: { outcome: string; estimate: number },
  [least, most]: Interval,
  weighting: "units" | "games",
): Excess | null {
  const cells = cellsOf(pair);
  const pairs = games.map((units) =>
    units.flatMap((unit): [Side, Side][] => {
      const [a, b] = cells.map((cell) => sideOf(unit, cell, outcome));
      return a && b ? [[a, b]] : [];
    }),
  );
  function average(of: (sides: [Side, Side]) => number): number {
    const values = pairs.map((game) => game.map(of));
    return mean(weighting === "games" ? values.flatMap((game) => mean(game) ?? []) : values.flat()) ?? 0;
  }
  const [first, second] = [average(([a]) => a.lost), average(([, b]) => b.lost)];
  if (Math.abs(first - second) < 1e-12) return null;
  const [heavy, light, sign] = first > second ? ([0, 1, 1] as const) : ([1, 0, -1] as const);
  const shares: Excess["shares"] = [Math.max(first, second), Math.min(first, second)];
  const part = 1 - shares[1] / shares[0];
  const shiftTo = (bound: number): number =>
    average((sides) => {
      const { value, lost } = sides[heavy];
      const other = sides[light].value;
      // The estimate takes a missing value to differ from its pair as the others do.
      const taken = value ?? (other === null ? least + most - bound : other + sign * estimate);
      return sign * part * lost * (bound - taken);
    });
  const ends = [shiftTo(least), shiftTo(most)];
  return {
    pair,
    heavier: first > second ? "a" : "b",
    shares,
    shifts: [Math.min(0, ...ends), Math.max(0, ...ends)],
    differences: pairs.map((game) => game.map(([a, b]) => a.lost - b.lost)),
  };
}
