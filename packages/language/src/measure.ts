import { boosterCount, hedgeCount } from "./certainty";
import { mattr, mtld, WINDOW } from "./diversity";
import { type FrequencyTable, listedShare, logCounts, meanFrequency } from "./frequency";
import { sentenceCount } from "./sentences";
import type { LexicalName, Measures } from "./table";
import { words } from "./words";

export type LexicalMeasures = Pick<Measures, LexicalName | "notes">;

/** What the lexical measures need from a text. Counts of several texts can be pooled. */
export interface Counts {
  words: readonly string[];
  sentences: number;
  hedges: number;
  boosters: number;
}

const FEWEST_WORDS = 5;
/** English has more of its words in the list than this, names and all. Its neighbours have about half. */
const ENGLISH_SHARE = 0.75;

export function readsAsEnglish(all: readonly string[]): boolean {
  return listedShare(all) >= ENGLISH_SHARE;
}

/** Why these words can't be measured, if they can't. */
export function obstacleIn(all: readonly string[]): string | null {
  if (all.length < FEWEST_WORDS) return `The text has under ${FEWEST_WORDS} words, which is too short to measure.`;
  if (readsAsEnglish(all)) return null;
  return `Only ${Math.floor(100 * listedShare(all))}% of the words are English ones, and the measures are for English.`;
}

export function countsOf(text: string): Counts {
  const spaced = text.replace(/\s+/g, " ");
  return {
    words: words(text),
    sentences: sentenceCount(text),
    hedges: hedgeCount(spaced),
    boosters: boosterCount(spaced),
  };
}

/** `flatMap` is slow on a whole study's words. */
export function wordsIn(texts: readonly Counts[]): string[] {
  const all: string[] = [];
  for (const text of texts) for (const word of text.words) all.push(word);
  return all;
}

/** The measures that compare between texts of any length, over some texts together. `words` is for each text. */
export function ratesOf(
  texts: readonly Counts[],
  table: FrequencyTable = logCounts(),
): Record<Exclude<LexicalName, "mattr" | "mtld">, number> | null {
  const all = wordsIn(texts);
  const frequency = meanFrequency(all, table);
  if (frequency === null) return null;
  const total = (name: "sentences" | "hedges" | "boosters"): number => texts.reduce((sum, text) => sum + text[name], 0);
  return {
    words: all.length / texts.length,
    sentenceLength: all.length / Math.max(1, total("sentences")),
    frequency,
    hedges: (100 * total("hedges")) / all.length,
    boosters: (100 * total("boosters")) / all.length,
  };
}

export function measureText(text: string, table?: FrequencyTable): LexicalMeasures {
  const counts = countsOf(text);
  const all = counts.words;
  const obstacle = obstacleIn(all);
  const rates = obstacle ? null : ratesOf([counts], table);
  if (!rates) {
    const none = { sentenceLength: null, frequency: null, hedges: null, boosters: null, mattr: null, mtld: null };
    return { words: all.length, ...none, notes: [obstacle as string] };
  }
  const diversity = mtld(all);
  const notes = [
    diversity === null && "No word repeats, so the text is too short for MTLD.",
    all.length < WINDOW &&
      `Under ${WINDOW} words, MATTR is the plain type-token ratio, and neither it nor MTLD compares with a longer text's.`,
  ];
  return { ...rates, mattr: mattr(all), mtld: diversity, notes: notes.filter((note) => note !== false) };
}
