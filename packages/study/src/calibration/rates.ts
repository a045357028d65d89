import { exactInterval, type Interval, mean } from "@ceteris/stats";
import type { Verdict } from "../conclusions/conclusions";
import { detecting } from "../planner/forecast";
import type { Finding } from "./trial";

/** How often something happened, with the exact 95% interval of that share. */
export interface Rate {
  hits: number;
  of: number;
  share: number;
  ci: Interval;
}

/** The planner's power for the true effect, with each study in turn as its pilot. */
export interface Prediction {
  mean: number;
  /** The middle 80% of the pilots' predictions. */
  range: Interval;
}

export type Verdicts = Record<Verdict["verdict"], Rate>;

/** Null with no cases. */
export function rateOf(cases: readonly boolean[]): Rate | null {
  const hits = cases.filter(Boolean).length;
  const ci = exactInterval(hits, cases.length);
  return ci && { hits, of: cases.length, share: hits / cases.length, ci };
}

export function isRejected(p: number | null): boolean {
  return p !== null && p <= 0.05;
}

/** A study that has no interval makes no claim, and so is not counted. */
export function coverageOf(studies: readonly Finding[], truths: readonly number[]): Rate | null {
  return rateOf(
    studies.flatMap(({ ci }, study) => {
      const truth = truths[study] as number;
      return ci ? [ci[0] <= truth && truth <= ci[1]] : [];
    }),
  );
}

export function verdictsOf(studies: readonly Finding[]): Verdicts {
  const rate = (name: keyof Verdicts): Rate => rateOf(studies.map(({ verdict }) => verdict?.verdict === name)) as Rate;
  return {
    found: rate("found"),
    small: rate("small"),
    ruled_out: rate("ruled_out"),
    inconclusive: rate("inconclusive"),
  };
}

export function predictionOf(
  pilots: readonly Finding[],
  truths: readonly number[],
  games: number,
  tests: number,
): Prediction | null {
  const { power, level } = detecting({ tests, looks: 1 });
  const powers = pilots
    .flatMap(({ deviation }, study) =>
      deviation ? [power({ games, level, size: Math.abs(truths[study] as number) / deviation })] : [],
    )
    .sort((a, b) => a - b);
  const at = (share: number): number => powers[Math.round(share * (powers.length - 1))] as number;
  return powers.length === 0 ? null : { mean: mean(powers) as number, range: [at(0.1), at(0.9)] };
}
