import type { Interval } from "@ceteris/stats";
import { type Design, gamesFor, powerToDetect, powerToRuleOut, type Spread, sizeFor } from "@ceteris/stats/power";

const LEVEL = 0.05;

/** What shares the 5%. */
export interface Family {
  tests: number;
  looks: number;
}

/** A test that a study may hope to pass. */
export interface Goal {
  power(design: Design): number;
  level: number;
}

/** A figure at the pilot's noise, and at the two ends of that noise's 95% interval. */
export interface Forecast<Value = number> {
  value: Value;
  range: [Value, Value];
}

/** Holm's first step, which is the level when no other test in the family finds anything. */
export function detecting({ tests, looks }: Family): Goal {
  return { power: powerToDetect, level: LEVEL / looks / tests };
}

/** A claim of equivalence needs both of its one-sided tests, and is not corrected for the family. */
export function rulingOut({ looks }: Family): Goal {
  return { power: powerToRuleOut, level: LEVEL / looks };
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
