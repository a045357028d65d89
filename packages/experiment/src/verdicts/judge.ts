// The rules that give one estimate its verdict. They are the same for an effect, an effect at a level and a moderation.
import type { OutcomeInfo } from "@ceteris/engine";
import { createBounds, sum } from "@ceteris/stats";
import { armName } from "@ceteris/wording";
import { armsIn, between, type Contrast, keyOf, partsOf, placeOf, sidesOf } from "../analysis/contrasts";
import { type Crossing, contrastName } from "../analysis/crossing";
import { type Estimated, isAlongside } from "../analysis/estimates";
import { measuredIn } from "../analysis/findings";
import { getOrInsert } from "../collections";
import type { Nouns } from "../design/nouns";
import { isStyle, paraphraseFor } from "../design/paraphrase";
import { CONTROL, levelOf, type StudySpec } from "../design/spec";
import type { Evidence } from "./evidence";
import { type Judgement, neverDiffered } from "./verdict";
import type { Excess } from "./worst-case";

/** An interval that rests on fewer clusters than this, among more that are tied, holds the truth too seldom. */
const FEW = 20;
/** With fewer, an effect that shows in one cluster of ten would go unseen in over 4% of studies. */
export const FEWEST_TO_RULE_OUT = 30;

interface Grounds {
  crossing: Crossing;
  nouns: Nouns;
  evidenceOf(contrast: Contrast, outcome: OutcomeInfo): Evidence;
  /** Why an outcome says nothing there, whatever its values. */
  faultIn(contrast: Contrast, outcome: string): string | undefined;
  /** Why the study might show no effect there even if there is one. */
  deafnessIn(contrast: Contrast): string | null;
}

/** `family` is the row's own in Holm's correction. Null for an outcome that gets no verdict. */
type Judge = (row: Estimated, family: readonly Estimated[]) => Judgement | null;

/** Judge the effects at each level before their averages, which then heed their verdicts. */
export function createJudge(spec: StudySpec, { crossing, nouns, evidenceOf, faultIn, deafnessIn }: Grounds): Judge {
  const [level, bound] = [levelOf(spec), createBounds(spec)];
  const outcomes = new Map(measuredIn(spec).map((info) => [info.name, info]));
  const { cluster } = nouns;
  const tied = `no ${cluster} differed at all, and a rare effect would look the same`;
  const at = (contrast: Contrast, doubt: string): string => {
    const place = placeOf(contrast, crossing.factors);
    return place ? `at ${place}, ${doubt}` : doubt;
  };
  const isOpen = (part: Contrast): string => at(part, "it could be as large as the margin");
  const doubtsAboutParts = new Map<string, string | null>();

  function lossDoubt({ pair, heavier, shares }: Excess): string {
    const [more, fewer] = shares.map((share) => `${Number((100 * share).toFixed(1))}%`);
    const { a, b } = sidesOf(pair);
    const [heavy, light] = heavier === "a" ? [a.name, b.name] : [b.name, a.name];
    return at(
      pair,
      `${heavy} lost ${more} of the answers behind it and ${light} lost ${fewer}, and those could change the result`,
    );
  }

  /** Why an effect that passed both one-sided tests may yet be as large as the margin. */
  function doubtAboutBound(games: number, { losses, isWithin }: Evidence, margin: number): string | null {
    if (losses && isWithin(margin, [0]) && !isWithin(margin, losses.shifts)) return lossDoubt(losses.excess);
    if (games < FEWEST_TO_RULE_OUT)
      return `an effect that shows only now and then takes ${FEWEST_TO_RULE_OUT} ${cluster}s to bound, and there are ${games}`;
    return isWithin(margin, [0]) ? null : `${games} ${cluster}s like these could hide one that is large but rare`;
  }

  /** Effects in opposite directions can have a mean of nothing, so an average is bounded only if all its parts are. */
  function doubtAboutParts(contrast: Contrast, outcome: OutcomeInfo, margin: number): string | null {
    function doubtAbout(part: Contrast): string | null {
      const { differences, losses, isWithin } = evidenceOf(part, outcome);
      if (differences.every((game) => Math.abs(sum(game)) < 1e-12)) return at(part, tied);
      if ((bound(differences, margin)?.pEquivalence ?? 1) > level || !isWithin(margin, [0])) return isOpen(part);
      if (losses && !isWithin(margin, losses.shifts)) return lossDoubt(losses.excess);
      return doubtAboutParts(part, outcome, margin);
    }
    for (const part of partsOf(contrast)) {
      const doubt = getOrInsert(doubtsAboutParts, outcome.name + keyOf(part), () => doubtAbout(part));
      if (doubt) return doubt;
    }
    return null;
  }

  function styleIn(contrast: Contrast): StudySpec["arms"][number] | undefined {
    const [name, other] = armsIn(contrast);
    return other === CONTROL ? spec.arms.find((arm) => armName(arm) === name && isStyle(arm)) : undefined;
  }

  return (row, family) => {
    const margin = spec.margins[row.outcome];
    if (margin === undefined) return null;
    const [contrast, outcome] = [crossing.contrastOf(row), outcomes.get(row.outcome) as OutcomeInfo];
    const evidence = evidenceOf(contrast, outcome);
    const style = styleIn(contrast);
    const paraphrase = style && paraphraseFor(style, spec);
    const tests = Math.max(1, family.filter(({ pHolm }) => pHolm !== null).length);
    /** What Holm's correction multiplied a p by. */
    const testsOf = ({ p, pHolm }: Estimated): number => Math.min(tests, (pHolm ?? 1) / (p ?? 1));

    /** Why a difference that passed its test is no finding. */
    function doubtAboutFinding(): string | null {
      const sign = Math.sign(row.estimate ?? 0);
      if (evidence.losses && !evidence.shows(sign, testsOf(row))) return lossDoubt(evidence.losses.excess);
      if (!style || !paraphrase) return null;
      const pair = [armName(style), paraphrase] as const;
      const names = [contrastName(pair), contrastName([paraphrase, armName(style)])];
      const tested = family.find((each) => names.includes(each.contrast) && isAlongside(each, row));
      const beyond = evidenceOf(between(contrast, pair), outcome);
      return beyond.shows(sign, tested?.p && (tested.pHolm ?? 1) <= level ? testsOf(tested) : tests)
        ? null
        : `it does not clearly go beyond ${paraphrase}, and so may come from being rewritten at all`;
    }

    // An effect that stands alone must pass Holm's first and strictest step.
    const bounds = neverDiffered(row) ? null : bound(evidence.differences, margin, level / tests);
    const { pEquivalence = null, detectable = null } = bounds ?? {};
    const passed = row.pHolm !== null && row.pHolm <= level;
    const isBounded = row.ci !== null && pEquivalence !== null && pEquivalence <= level;
    const fault = faultIn(contrast, row.outcome) ?? (passed ? doubtAboutFinding() : null);
    const doubt =
      fault ??
      deafnessIn(contrast) ??
      (neverDiffered(row) ? tied : null) ??
      (isBounded ? (doubtAboutBound(row.games, evidence, margin) ?? doubtAboutParts(contrast, outcome, margin)) : null);
    const [found, within] = [passed && !fault, isBounded && doubt === null];
    if (fault) doubtsAboutParts.set(row.outcome + keyOf(contrast), at(contrast, "it is inconclusive"));
    const differed = evidence.ties?.differed ?? row.games;
    return {
      verdict: found ? (within ? "small" : "found") : within ? "ruled_out" : "inconclusive",
      ...{ margin, pEquivalence, detectable, doubt },
      ...(differed < Math.min(FEW, row.games / 2) && { differed }),
      ...(found && style && !paraphrase && { unparaphrased: true }),
    };
  };
}
