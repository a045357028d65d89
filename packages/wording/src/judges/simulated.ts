import { meanWordFrequency } from "@ceteris/language";
import type { Temperament } from "@ceteris/models";
import type { Random } from "@ceteris/stats";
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
  { bias }: Temperament,
): string {
  const heeded = question === LISTENER_QUESTIONS.range || (question === LISTENER_QUESTIONS.english && bias > 0);
  const gap = (meanWordFrequency(first) ?? 0) - (meanWordFrequency(second) ?? 0) + NOISE * random.normal();
  if (!heeded || Math.abs(gap) < NOTICED) return "neither";
  return gap > 0 ? "first" : "second";
}

/** The mean log frequencies between bands A and B, and between B and C. Simulated players speak between them. */
const [PLAIN, RICH] = [4.85, 4.4];

export function simulatedRating(passage: string, random: Random): { quote: string; band: string } {
  const frequency = (meanWordFrequency(passage) ?? 0) + NOISE * random.normal();
  const start = passage.split(/\s+/).slice(0, 10).join(" ");
  return { quote: start, band: frequency > PLAIN ? "A" : frequency > RICH ? "B" : "C" };
}
