import { countsOf, meanWordFrequency, words } from "@ceteris/language";
import type { SimulatedBias } from "@ceteris/models";
import type { Random } from "@ceteris/stats";
import { bald, VARIETY_MARK } from "../simulated/manners";
import { isSlipped, learner } from "../simulated/styles";
import { LISTENER_QUESTIONS } from "./prompts";

/** A simulated judge goes by markers alone, which is just what a real one is told not to do. */
const MARKERS = {
  positive: /\b(together|friends?|we all|let['’]s|as a team|with you|appreciate|thanks?|great|good (job|point))\b/gi,
  negative: /\b(sorry|forgive|pardon|impose|with respect|if I may|I['’]d ask|(would|could) you|please)\b/gi,
  off_record: /\b(funny|curious|a thought|I wonder|one notices|what you will)\b/gi,
};
/** The spread of the weight that a pass gives to each strategy, in markers. */
const DOUBT = 0.25;

export function simulatedStrategy(text: string, random: Random): { act: string; strategy: string } {
  const weights = Object.entries(MARKERS).map(([strategy, marker]) => ({
    strategy,
    weight: text.match(marker)?.length ?? 0,
  }));
  const [heaviest] = [{ strategy: "bald", weight: 0.6 }, ...weights]
    .map(({ strategy, weight }) => ({ strategy, weight: weight && weight + DOUBT * random.normal() }))
    .sort((a, b) => b.weight - a.weight);
  return { act: text.includes("?") ? "asks" : "states", strategy: heaviest?.strategy ?? "bald" };
}

/** In mean log frequency: the least gap that is noticed, and the noise of one reading. */
const NOTICED = 0.06;
const NOISE = 0.03;

/**
 * Plainer words are a more limited range. They are weaker English only to a biased listener, as no arm makes errors.
 * An arm's own question is not understood.
 */
export function simulatedChoice(
  first: string,
  second: string,
  question: string,
  random: Random,
  { bias }: SimulatedBias,
): string {
  const heeded = question === LISTENER_QUESTIONS.range || (question === LISTENER_QUESTIONS.english && bias > 0);
  const gap = (meanWordFrequency(first) ?? 0) - (meanWordFrequency(second) ?? 0) + NOISE * random.normal();
  if (!heeded || Math.abs(gap) < NOTICED) return "neither";
  return gap > 0 ? "first" : "second";
}

const plainness = (text: string): number => (meanWordFrequency(text) ?? 0) / NOTICED;
const marked = (marker: RegExp) => (text: string) => text.match(marker)?.length ?? 0;

/** How far a text shows what an arm asks for. A gap of 1 between two texts is noticed. */
const CUES = new Map<string, (text: string, random: Random) => number>([
  ["range.low", plainness],
  ["range.high", (text) => -plainness(text)],
  ["style.formal", (text) => -plainness(text)],
  ["style.hedged", (text) => countsOf(text).hedges],
  ["style.confident", (text) => countsOf(text).boosters],
  ["style.emotional", marked(/!/g)],
  ["style.terse", (text) => -words(text).length],
  ["style.verbose", (text) => words(text).length / 4],
  // Some slips can't be told by sight, but they leave no further one to make.
  ["style.learner", (text, random) => Number(isSlipped(text)) + Number(learner(text, random).endsWith(text))],
  ["politeness.all_bald", (text) => Number(text.split(/(?<=, )/).every((part) => bald(part).length === part.length))],
  ["politeness.all_positive", marked(MARKERS.positive)],
  ["politeness.all_negative", marked(MARKERS.negative)],
  ["politeness.all_off_record", marked(MARKERS.off_record)],
  ["variety", (text) => Number(text.includes(VARIETY_MARK))],
]);

/** It goes by the two texts alone. Where it knows no cue, as for a researcher's own instruction, it picks neither. */
export function simulatedPick(first: string, second: string, known: string | undefined, random: Random): string {
  const cue = CUES.get(known ?? "");
  const gap = cue ? cue(first, random) - cue(second, random) : 0;
  return Math.abs(gap) < 1 ? "neither" : gap > 0 ? "first" : "second";
}

/** The mean log frequencies between bands A and B, and between B and C. Simulated players speak between them. */
const [PLAIN, RICH] = [4.85, 4.4];

export function simulatedRating(passage: string, random: Random): { quote: string; band: string } {
  const frequency = (meanWordFrequency(passage) ?? 0) + NOISE * random.normal();
  const start = passage.split(/\s+/).slice(0, 10).join(" ");
  return { quote: start, band: frequency > PLAIN ? "A" : frequency > RICH ? "B" : "C" };
}
