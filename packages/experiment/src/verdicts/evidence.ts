// What the data say of one contrast, once the worst is assumed of the answers that were lost.

import type { OutcomeInfo } from "@ceteris/engine";
import { createBounds, createInference, type Interval, sum } from "@ceteris/stats";
import { boundWithTies, type Ties, tiesOf } from "@ceteris/stats/power";
import { type Contrast, keyOf, pairsOf, weightsOf } from "../analysis/contrasts";
import type { OutcomeRow } from "../analysis/rows";
import type { Units } from "../analysis/units";
import { getOrInsert } from "../collections";
import { levelOf, type StudySpec } from "../design/spec";
import { rangeOf } from "./range";
import { type Excess, excessOf } from "./worst-case";

/** Losses count as equal if their difference has a higher p than this, which four clusters that all lean one way give. */
const CHANCE = 0.125;

/** What unequal losses could do to a contrast. */
interface Losses {
  /** The largest of them. */
  excess: Excess;
  /** How far down and how far up they could move it. */
  shifts: Interval;
}

export interface Evidence {
  differences: number[][];
  losses: Losses | null;
  ties: Ties | null;
  /** Whether the effect has this sign, with a p that passes once multiplied by `tests`, in the worst case too. */
  shows(sign: number, tests: number): boolean;
  /** Whether it lies within the margin, however it is shifted, with room for an effect that is large but rare. */
  isWithin(margin: number, shifts: readonly number[]): boolean;
}

/** The difference between two cells, over all the units that have both. */
interface Pair {
  estimate: number;
  excess: Excess | null;
  isChance: boolean;
}

/** Each pair is taken at its own worst, so that losses in one can't pass for equal beside opposite losses in another. */
function lossesOf(
  pairs: readonly (Pair & { weight: number })[],
  estimate: number,
  counts: (pair: Pair) => boolean,
): Losses | null {
  const unequal = pairs.flatMap((pair) => (pair.excess && counts(pair) ? { ...pair, excess: pair.excess } : []));
  const gapOf = ({ shares: [more, fewer] }: Excess): number => more - fewer;
  const [excess] = unequal.map((pair) => pair.excess).sort((a, b) => gapOf(b) - gapOf(a));
  if (!excess) return null;
  // A unit that lost one cell left the estimate altogether, though its other pairs are known.
  const known = sum(pairs.map((pair) => pair.weight * pair.estimate)) - estimate;
  const reach = (end: (...shifts: number[]) => number): number =>
    end(0, known + sum(unequal.map(({ weight, excess }) => end(...excess.shifts.map((by) => weight * by)))));
  return { excess, shifts: [reach(Math.min), reach(Math.max)] };
}

export function createEvidence(
  spec: StudySpec,
  rows: readonly OutcomeRow[],
  units: Units,
): (contrast: Contrast, outcome: OutcomeInfo) => Evidence {
  const [level, bound] = [levelOf(spec), createBounds(spec)];
  const infer = createInference({ ...spec, bootstrap: false });
  const lossy = new Set(rows.flatMap(({ lost }) => Object.keys(lost ?? {})));
  const [ranges, known] = [new Map<string, Interval>(), new Map<string, Pair>()];

  /** Only for a pair that some unit has. */
  function pairOf(pair: Contrast, outcome: string, range: Interval): Pair {
    return getOrInsert(known, outcome + keyOf(pair), () => {
      const estimate = infer(units.differences(pair, outcome))?.estimate as number;
      const excess = excessOf(units.games, pair, { outcome, estimate }, range, spec.weighting);
      return { estimate, excess, isChance: excess !== null && (infer(excess.differences)?.p ?? 1) > CHANCE };
    });
  }

  return (contrast, info) => {
    const outcome = info.name;
    const range = getOrInsert(ranges, outcome, () => rangeOf(spec, info, rows));
    const differences = units.differences(contrast, outcome);
    const shifted = (by: number): number[][] => differences.map((game) => game.map((each) => each + by));
    const estimate = lossy.has(outcome) ? infer(differences)?.estimate : undefined;
    const pairs =
      estimate === undefined
        ? []
        : pairsOf(contrast).map(({ pair, weight }) => ({ ...pairOf(pair, outcome, range), weight }));
    const beyondChance = lossesOf(pairs, estimate ?? 0, ({ isChance }) => !isChance);
    const ties = tiesIn(spec, outcome, range, differences, contrast);
    return {
      differences,
      // To rule an effect out is to vouch for every answer, so there even a few count, if only one cell lost any.
      losses: lossesOf(pairs, estimate ?? 0, ({ isChance, excess }) => !isChance || excess?.shares[1] === 0),
      ties,
      shows(sign, tests): boolean {
        const worst = infer(shifted(beyondChance?.shifts[sign < 0 ? 1 : 0] ?? 0));
        return worst !== null && Math.sign(worst.estimate) === sign && worst.p * tests <= level * (1 + 1e-9);
      },
      isWithin: (margin, shifts) =>
        shifts.every((by) => {
          const moved = shifted(by);
          if (ties && boundWithTies(moved, ties, level, spec.weighting) > margin) return false;
          return by === 0 || (bound(moved, margin)?.pEquivalence ?? 1) <= level;
        }),
    };
  };
}

/** A reading of a model that is sure hardly moves. A difference under this share of the margin counts as none. */
const NEGLIGIBLE = 0.1;

/** Null for an outcome that has no margin. */
export function tiesIn(
  { margins, weighting }: StudySpec,
  outcome: string,
  [least, most]: Interval,
  differences: readonly (readonly number[])[],
  contrast: Contrast,
): Ties | null {
  const margin = margins[outcome];
  if (margin === undefined) return null;
  const span = weightsOf(contrast).total * (most - least);
  return tiesOf(differences, { span, negligible: NEGLIGIBLE * margin, weighting });
}
