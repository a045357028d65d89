import jStat from "jstat";
import { LEAST_P } from "../patterns";

/** A verdict of equivalence needs an interval, and so this many games. */
const GAMES_FOR_INTERVAL = 6;

/** A planned sign-flip test. */
export interface Design {
  games: number;
  /** The effect or the margin, in standard deviations of one game. */
  size: number;
  /** The p at or under which the test rejects. */
  level: number;
}

const normal = (x: number): number => jStat.normal.cdf(x, 0, 1);

/** The level that the test really has: its p moves in steps, and with few games even the first may be too large. */
function attained({ games, level }: Design): number {
  if (2 ** games < 1 / LEAST_P) return Math.floor(level * 2 ** (games - 1)) / 2 ** (games - 1);
  return 2 / 2 ** games > level ? 0 : Math.floor(level / LEAST_P) * LEAST_P;
}

/** The chance that a t statistic passes its upper critical value (Abramowitz and Stegun, 26.7.10). */
function passes({ games, size }: Design, level: number): number {
  const freedom = games - 1;
  const critical = -jStat.studentt.inv(level / 2, freedom);
  const shift = size * Math.sqrt(games) - critical * (1 - 1 / (4 * freedom));
  return normal(shift / Math.sqrt(1 + critical ** 2 / (2 * freedom)));
}

/** With k games on the wrong side, 2ᵏ patterns are as extreme as the observed one. This is the chance of few enough. */
function fewDissent({ games, size }: Design, level: number): number {
  if (games > 30) return 1;
  let chance = 0;
  for (let wrong = 0; 2 ** wrong <= level * 2 ** (games - 1); wrong++)
    chance += jStat.binomial.pdf(wrong, games, normal(-size));
  return chance;
}

/** The chance of rejecting on the side of a true effect: a t test's, held to what flipping so few signs allows. */
export function powerToDetect(design: Design): number {
  const level = attained(design);
  return level === 0 ? 0 : Math.min(passes(design, level), fewDissent(design, level));
}

/**
 * With no true effect, the chance that two one-sided tests both reject the margin. It counts a miss on both
 * sides twice, so it is too low where it is low, and close above one half.
 */
export function powerToRuleOut(design: Design): number {
  if (design.games < GAMES_FOR_INTERVAL) return 0;
  return Math.max(0, 2 * powerToDetect({ ...design, level: 2 * design.level }) - 1);
}
