// What can be told of an arm's rewrites with no model, and so which check fits it.
import {
  type Counts,
  countsOf,
  isForEnglish,
  onlyPads,
  readsAsEnglish,
  tokensChanged,
  wordsIn,
} from "@ceteris/language";
import {
  type Arm,
  type ArmSpec,
  type ArmStep,
  armOf,
  isEnglish,
  isRewritten,
  stepsOf,
  type Verdict,
} from "@ceteris/wording";
import { aimsOf } from "@ceteris/wording/judges";
import { getOrInsert } from "../collections";
import type { StudySpec } from "../design/spec";
import { percentAtLeast } from "../verdicts/phrases";
import type { Pair } from "./shifts";

export interface ArmRewrite {
  /** Its cluster. */
  game: number;
  arm: string;
  /** The one that it was assigned. */
  condition?: string;
  original: string;
  delivered: string;
  verdict: Verdict;
}

/** The measures that can't be taken of an arm's rewrites, and why. */
interface Barrier {
  to: "all" | "those for English";
  cause: "language" | "no text";
  note: string;
}

export interface Reading {
  arm: Arm;
  rewrites: ArmRewrite[];
  isByModel: boolean;
  /** Whether its originals are. */
  isInEnglish: boolean;
  hasPlaceholders: boolean;
  pairOf(rewrite: ArmRewrite): Pair;
  /** What was delivered, without the arm's fixed texts, for which no model earns credit. */
  writtenIn(rewrite: ArmRewrite): string;
  differs(rewrite: ArmRewrite): boolean;
  barrier: Barrier | null;
  /** Whether the measure that the arm names suits the language of its texts. */
  isMeasured: boolean;
  /** Whether it takes a judge to tell that the arm did what it should. */
  isJudged: boolean;
  /** Whether a few added words could be all that it asks for, as in a hedge or a "please". */
  mayOnlyAdd: boolean;
}

const FEWEST_WORDS = 100;
const PLACEHOLDER = "[Placeholder";
export const PLACEHOLDERS = "Its rewrites are placeholders: a simulated rewriter cannot follow an instruction.";

function barrierTo(steps: readonly ArmStep[], language: string | undefined, pairs: readonly Pair[]): Barrier | null {
  const across = (note: string): Barrier => ({ to: "all", cause: "language", note });
  const foreign = (texts: string): Barrier => ({
    to: "those for English",
    cause: "language",
    note: `Left out as being for English, while the texts are ${texts}.`,
  });
  const isForeign = (name?: string): boolean => name !== undefined && !isEnglish(name);
  if (steps.some((step) => step.language && (isForeign(step.language) || isForeign(language))))
    return across("The arm names a language, and no measure compares two languages.");
  if (isForeign(language)) return foreign(`in ${language}`);
  const sides = (["original", "delivered"] as const).map((side) => wordsIn(pairs.map((pair) => pair[side])));
  if (sides.some(({ length }) => length < FEWEST_WORDS))
    return { to: "all", cause: "no text", note: `The texts have under ${FEWEST_WORDS} words, too few to measure.` };
  // The language is judged over the whole arm. Text by text, it would leave out just those with the rarest words.
  const [before, after] = sides.map(readsAsEnglish);
  if (before && after) return null;
  if (!before && !after) return foreign("not recognised as English");
  return across(
    `The measures are for English, and too few words of the ${before ? "delivered" : "original"} texts are on their list.`,
  );
}

function withoutFixed(steps: readonly ArmStep[], { original, delivered }: ArmRewrite): string {
  const cut = (text: string, fixed: string | undefined, find: "indexOf" | "lastIndexOf"): string => {
    // Where the speaker used the same words and the fixed text was not added, they stay.
    if (!fixed || text.split(fixed).length <= original.split(fixed).length) return text;
    const at = text[find](fixed);
    return text.slice(0, at) + text.slice(at + fixed.length);
  };
  return steps.reduceRight(
    (text, { prefix, suffix }) => cut(cut(text, prefix, "indexOf"), suffix, "lastIndexOf"),
    delivered,
  );
}

export function readingOf({ scene }: Pick<StudySpec, "scene">, spec: ArmSpec, all: readonly ArmRewrite[]): Reading {
  const [arm, steps] = [armOf(spec), stepsOf(spec)];
  const rewrites = all.filter((each) => each.arm === arm.name);
  const known = new Map<string, Counts>();
  const pairOf = ({ original, delivered }: ArmRewrite): Pair => ({
    original: getOrInsert(known, original, countsOf),
    delivered: getOrInsert(known, delivered, countsOf),
  });
  const isByModel = isRewritten(spec) || steps.some(({ refiner }) => refiner);
  const writtenIn = (rewrite: ArmRewrite): string => (isByModel ? withoutFixed(steps, rewrite) : rewrite.delivered);
  const pairs = rewrites.map(pairOf);
  const barrier = barrierTo(steps, scene?.language, pairs);
  const measure = arm.expects?.measure;
  const isMeasured =
    measure !== undefined && (barrier?.cause !== "language" || (barrier.to !== "all" && !isForEnglish(measure)));
  // No measure shows a variety, nor which of several steps moved it.
  const isJudged = aimsOf(spec).length > 0 && (!isMeasured || arm.variety !== undefined || steps.length > 1);
  return {
    ...{ arm, rewrites, isByModel, pairOf, writtenIn, barrier, isMeasured, isJudged },
    isInEnglish: scene?.language
      ? isEnglish(scene.language)
      : readsAsEnglish(wordsIn(pairs.map(({ original }) => original))),
    hasPlaceholders: rewrites.some(
      ({ original, delivered }) => delivered.includes(PLACEHOLDER) && !original.includes(PLACEHOLDER),
    ),
    differs(rewrite): boolean {
      if (arm.isGiven && !isByModel) return rewrite.original !== rewrite.delivered;
      // Most rewrites change the count of words, which spares the edit distance.
      const { original, delivered } = pairOf(rewrite);
      if (steps.length === 1 && original.words.length !== delivered.words.length) return true;
      return tokensChanged(rewrite.original, writtenIn(rewrite)) > 0;
    },
    mayOnlyAdd: !isByModel || (!arm.variety && (isJudged || measure === "hedges" || measure === "boosters")),
  };
}

export function shareOf({ rewrites }: Reading, holds: (rewrite: ArmRewrite) => boolean): number | null {
  return rewrites.length === 0 ? null : rewrites.filter(holds).length / rewrites.length;
}

export interface Finding {
  passed: boolean;
  reason: string;
}

/** Whether enough was changed at all. It is a count of every rewrite and no sample, so it needs no interval. */
export function changeIn(reading: Reading): Finding {
  const { arm, rewrites, isByModel, hasPlaceholders, mayOnlyAdd, differs, writtenIn } = reading;
  if (rewrites.length === 0) return { passed: false, reason: "The arm has rewritten nothing." };
  if (hasPlaceholders) return { passed: false, reason: PLACEHOLDERS };
  const share = shareOf(reading, mayOnlyAdd ? differs : (each) => !onlyPads(each.original, writtenIn(each))) as number;
  const what = !mayOnlyAdd
    ? "The wording changed by more than a few added words"
    : arm.isGiven && !isByModel
      ? "The given wording differs from the original"
      : "Words changed";
  const passed = share > 0.5;
  return {
    passed,
    reason: `${what} in ${percentAtLeast(share)} of the utterances${passed ? "" : ", and it takes more than half"}.`,
  };
}
