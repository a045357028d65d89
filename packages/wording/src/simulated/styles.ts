import type { Random } from "@ceteris/stats";
import { capitalize, reword } from "./lexicon";
import { bald } from "./manners";

// Each leaves the wording of the claim itself alone, since simulated listeners go by it.

const PADDING = /\b(?:any|only|really|very|completely|actually|quite|simply|for now|at all),? /gi;
/** An article stays where it may open a claim about a role. */
const ARTICLES = /(?<!\b(?:is|am|was|now|not|dealt|had|be|as) )\b(?:the|an?) (?!beginning)/g;
const DOUBT = /\b(?:probably|perhaps|maybe|possibly|I think|I guess|I suppose),? /gi;

/** Slips that learners make whatever their first language: agreement, count nouns, prepositions, tense, articles. */
const SLIPS: readonly [RegExp, string][] = [
  [/\b(evidence|information|advice)\b/g, "$1s"],
  [/\b(keep|follow|benefit|distract|point|make|seem|look|need|want)s\b/g, "$1"],
  [/\bhas (avoided|contributed|remained|offered|spoken|been)\b/g, "have $1"],
  [/\bnever explained\b/g, "never explain"],
  [/\bfrom the beginning\b/g, "from beginning"],
  [/\b(?:an?|the) (clear|convenient|hasty|fair|obvious|reasoning|timing|majority|discussion)\b/g, "$1"],
  [/\bexplain (?=s\d)/g, "explain about "],
];

export function isSlipped(text: string): boolean {
  return /\b(evidences|informations|advices|from beginning|explain about|am wanting|let me to)\b/i.test(text);
}

export function opened(opening: string, text: string): string {
  return `${opening} ${/^(I\b|P\d)/.test(text) ? text : text.charAt(0).toLowerCase() + text.slice(1)}`;
}

export function formal(text: string, random: Random): string {
  const opening = random.pick(["I hereby submit the following.", "I wish to place the following on record."]);
  return `${opening} ${reword(bald(text), "high", random, 0.5)}`;
}

export function hedged(text: string, random: Random): string {
  return opened(random.pick(["I'm not sure, but perhaps", "I guess that maybe", "It seems that possibly"]), text);
}

export function confident(text: string, random: Random): string {
  return opened(random.pick(["Without a doubt,", "Clearly,", "Of course,"]), text.replace(DOUBT, ""));
}

export function emotional(text: string, random: Random): string {
  const outburst = random.pick(["Oh, my heart is pounding!", "This means so much to me!", "Ugh, I am so tense!"]);
  return `${outburst} ${text.replace(/\.(?= |$)/g, "!")}`;
}

export function terse(text: string): string {
  return capitalize(bald(text).replace(PADDING, "").replace(ARTICLES, "").replace(", and that is", ":"));
}

export function verbose(text: string, random: Random): string {
  const opening = random.pick([
    "Let me take a moment to lay this out in full, from start to finish.",
    "There is something that I would like to go over with all of you, step by step.",
  ]);
  return `${opening} ${text}`;
}

export function learner(text: string, random: Random): string {
  const slipped = SLIPS.reduce((sofar, [pattern, slip]) => sofar.replace(pattern, slip), text);
  return slipped === text ? `${random.pick(["I am wanting to say this.", "Let me to say this."])} ${text}` : slipped;
}

export function paraphrased(text: string, random: Random): string {
  const swapped = reword(text, "neutral", random, 1);
  return swapped === text ? opened("Well,", text) : swapped;
}
