import { type Effect, FEWEST_TO_RULE_OUT } from "@ceteris/experiment";
import type { Interval } from "@ceteris/stats";
import {
  type Design,
  gamesFor,
  powerToDetect,
  powerToRuleOut,
  type Spread,
  sizeFor,
  slackFor,
} from "@ceteris/stats/power";
import { z } from "zod";

const LEVEL = 0.05;

/** What shares the 5%. */
export interface Family {
  tests: number;
  looks: number;
  /** Effects of the other tests that can be counted on, in standard deviations of one game. */
  others?: readonly number[];
}

/** A test that a study may hope to pass. */
export interface Goal {
  power(design: Design): number;
  level: number;
}

/** A figure at the pilot's noise, and at the two ends of that noise's 95% interval. */
export const forecastSchema = <Value>(value: z.ZodType<Value>) => z.object({ value, range: z.tuple([value, value]) });
export type Forecast<Value = number> = z.output<ReturnType<typeof forecastSchema<Value>>>;

/** What a pilot vouches for of an effect: nothing unless it was found, and then the end of its interval nearer zero. */
export function assuredSize({ ci, pHolm }: Pick<Effect, "ci" | "pHolm">, deviation: number | null): number | null {
  return ci && deviation && pHolm !== null && pHolm <= LEVEL ? Math.min(...ci.map(Math.abs)) / deviation : null;
}

/** The chance of each count of successes, from none up, among independent tries. */
function countChances(chances: readonly number[]): number[] {
  let counts = [1];
  for (const chance of chances)
    counts = [...counts, 0].map((same, count, before) => same * (1 - chance) + (before[count - 1] ?? 0) * chance);
  return counts;
}

/** `level` is Holm's first step. Each other test that passes it leaves one fewer to share the 5%. */
export function detecting({ tests, looks, others = [] }: Family): Goal {
  const power = (design: Design): number =>
    countChances(others.map((size) => powerToDetect({ ...design, size }))).reduce(
      (total, chance, found) =>
        total + chance * powerToDetect({ ...design, level: design.level * (tests / (tests - found)) }),
      0,
    );
  return { power, level: LEVEL / looks / tests };
}

/** An effect at one combination of levels. */
export interface Cell {
  /** One game's standard deviation there, as a multiple of that in the average. */
  noise: number;
  /** How large a rare game could be, in the cell's own standard deviations. */
  hidden: number;
}

/**
 * A claim of equivalence needs both of its one-sided tests, and is not corrected for the family. What a rare game
 * could hide comes off the margin. Every cell must pass, and they are taken to be independent.
 */
export function rulingOut({ looks }: Family, cells: readonly Cell[] = [{ noise: 1, hidden: 0 }]): Goal {
  function power({ games, size, level }: Design): number {
    if (games < FEWEST_TO_RULE_OUT) return 0;
    return cells.reduce((chance, { noise, hidden }) => {
      const left = size / noise - slackFor(hidden, 1 / Math.sqrt(games), games, level).more;
      return left > 0 ? chance * powerToRuleOut({ games, size: left, level }) : 0;
    }, 1);
  }
  return { power, level: LEVEL / looks };
}

function forecast<Value>(
  deviation: number,
  [first, second]: Interval,
  at: (deviation: number) => Value,
): Forecast<Value> {
  return { value: at(deviation), range: [at(first), at(second)] };
}

export function gamesNeeded(goal: Goal, spread: Spread, effect: number, power: number): Forecast<number | null> {
  return forecast(spread.deviation, spread.deviationCi, (deviation) =>
    gamesFor(goal.power, { size: effect / deviation, level: goal.level }, power),
  );
}

export function powerAt({ power, level }: Goal, spread: Spread, effect: number, games: number): Forecast {
  const [quiet, noisy] = spread.deviationCi;
  return forecast(spread.deviation, [noisy, quiet], (deviation) => power({ games, size: effect / deviation, level }));
}

/** Null when the games are too few for any effect. */
export function smallestEffect(goal: Goal, spread: Spread, games: number, power: number): Forecast | null {
  const size = sizeFor(goal.power, { games, level: goal.level }, power);
  return size === null ? null : forecast(spread.deviation, spread.deviationCi, (deviation) => size * deviation);
}
