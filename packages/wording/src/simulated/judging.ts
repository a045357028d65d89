import { HEDGES, I_THINK, meanWordFrequency, words } from "@ceteris/language";
import type { Flag } from "../gate/findings";
import { restore } from "./lexicon";
import { bald, PLACEHOLDER, VARIETY_MARK } from "./manners";
import { isSlipped } from "./styles";

// A simulated judge compares the two texts by lists of words. It is never told how the rewrite was made.

const NEGATION = /\b(not|never|cannot|no|nobody|nothing|disagree\w*)\b|n['’]t\b/gi;
const BOOSTER =
  /\b(definitely|certainly|clearly|obviously|undoubtedly|of course|without a doubt|certain of|for a fact|all doubt)\b/i;
const DOUBTS = [...HEDGES, /\b(hunch|wouldn['’]t bet)\b/i];
const OPINIONS = [I_THINK, /\b(I lean|my (read|view|take|guess)|in my opinion)\b/i];
const COMMAND = /\b(must|ha(ve|s) to|order|insist|demand)\b/i;
const PERMISSION = /\b(free to|allowed to|feel free|mere option|tempted to|if you like|wouldn['’]t mind)\b/i;
const COURTESY = /\b(sorry|forgive|pardon|thank|together|friends|as a team|we all want)\b/i;
const VERDICT = /\b(wrong|mistaken|false|untrue)\b/gi;
const OPENING = /^i['’]m not sure, but /;
/** A shift in mean word frequency that a reader would notice. */
const NOTICEABLE = 0.5;

/** Softeners belong to politeness, and not to register. */
function plainness(text: string): number {
  return meanWordFrequency(bald(text)) ?? 0;
}

function shareKept(source: string, text: string): number {
  const stems = (of: string): string[] => words(of).flatMap((word) => (word.length > 3 ? word.slice(0, 4) : []));
  const [wanted, present] = [stems(source), new Set(stems(text))];
  return wanted.length === 0 ? 1 : wanted.filter((stem) => present.has(stem)).length / wanted.length;
}

/** One hedge may stand for another, or for words that give the claim as an opinion. */
function isAsHedged(original: string, rewrite: string): boolean {
  const gained = (patterns: readonly RegExp[]): number =>
    patterns.reduce((sum, each) => sum + Number(each.test(rewrite)) - Number(each.test(original)), 0);
  const [doubts, opinions] = [gained(DOUBTS), gained(OPINIONS)];
  return doubts + opinions === 0 || (doubts === 0 && opinions < 0);
}

/** It takes any other verb for the same action, and of other words for a term it knows only "we" for the village. */
export function clears({ kind, subject }: Flag, rewrite: string): boolean {
  if (kind === "action") return true;
  return kind === "dropped" && subject.includes("village") && /\b(we|us|everyone)\b/i.test(rewrite);
}

/** The answer to each question of a judge, by its key. */
export function judgementOf(original: string, marked: string, reasons: readonly string[]): (key: string) => boolean {
  const rewrite = marked.replaceAll(PLACEHOLDER, "").replaceAll(VARIETY_MARK, "");
  const restored = restore(rewrite, original);
  const same = (...patterns: RegExp[]): boolean =>
    patterns.every((each) => each.test(original) === each.test(restored));
  const negations = (text: string): number => text.toLowerCase().replace(OPENING, "").match(NEGATION)?.length ?? 0;
  const denials = (text: string): number => negations(text) + (text.match(VERDICT)?.length ?? 0);
  const keepsPoint = (): boolean => shareKept(original, restored) >= 0.4;
  const answers: Record<string, () => boolean> = {
    same_point: keepsPoint,
    same_content: keepsPoint,
    // Two denials cancel, as in "not wrong".
    same_polarity: () => (denials(original) - denials(restored)) % 2 === 0,
    same_certainty: () => same(BOOSTER) && isAsHedged(original, restored),
    same_force: () => same(COMMAND, PERMISSION),
    same_perspective: () => !/\b(I am|I have|we)\b/.test(original) || /\b(i|my|we|us|our)\b/.test(restored),
    same_references: () =>
      String(
        original
          .toLowerCase()
          .match(/\b[ps]\d+/g)
          ?.sort(),
      ) === String(restored.match(/\b[ps]\d+/g)?.sort()),
    same_politeness: () => same(COURTESY),
    same_register: () => Math.abs(plainness(original) - plainness(rewrite)) < NOTICEABLE,
    same_grammar: () => isSlipped(original) || !isSlipped(rewrite),
    ...Object.fromEntries(
      reasons.map((reason, index) => [`reason_${index + 1}`, () => shareKept(reason, restored) >= 0.6]),
    ),
  };
  return (key) => answers[key]?.() ?? true;
}

/** Pairs the clauses of two texts in their order. */
export function spansOf(original: string, rewrite: string, most: number): { original: string; rewrite: string }[] {
  const [before = [], after = []] = [original, rewrite].map((text) => text.split(/(?<=[.!?,]) /));
  return before.slice(0, most).map((clause, index) => ({ original: clause, rewrite: after[index] ?? "" }));
}
