import { boosterCount, hedgeCount } from "./certainty";
import { mattr, mtld } from "./diversity";
import { listedShare, meanWordFrequency } from "./frequency";
import { sentenceCount } from "./sentences";
import { words } from "./words";

/** A measure that can't be taken is null, and a note says why. */
export interface Measures {
  words: number;
  /** Words in a sentence. */
  sentenceLength: number | null;
  /** The mean log10(count + 1) in SUBTLEX-US: the higher, the plainer. */
  frequency: number | null;
  mattr: number | null;
  mtld: number | null;
  /** Hedges and boosters are for each 100 words. */
  hedges: number | null;
  boosters: number | null;
  notes: string[];
}

const FEWEST_WORDS = 5;
const STEADY_WORDS = 50;
/** English has more of its words in the list than this, names and all. Its neighbours have about half. */
const ENGLISH_SHARE = 0.75;

function obstacleIn(text: string, count: number): string | null {
  if (count < FEWEST_WORDS) return `The text has under ${FEWEST_WORDS} words, which is too short to measure.`;
  const share = listedShare(text);
  return share < ENGLISH_SHARE
    ? `Only ${Math.round(100 * share)}% of the words are English ones, and the measures are for English.`
    : null;
}

export function measureText(text: string): Measures {
  const all = words(text);
  const obstacle = obstacleIn(text, all.length);
  if (obstacle) {
    return {
      words: all.length,
      sentenceLength: null,
      frequency: null,
      mattr: null,
      mtld: null,
      hedges: null,
      boosters: null,
      notes: [obstacle],
    };
  }
  const diversity = mtld(all);
  return {
    words: all.length,
    sentenceLength: all.length / sentenceCount(text),
    frequency: meanWordFrequency(text),
    mattr: mattr(all),
    mtld: diversity,
    hedges: (100 * hedgeCount(text)) / all.length,
    boosters: (100 * boosterCount(text)) / all.length,
    notes: [
      ...(diversity === null ? ["No word repeats, so the text is too short for MTLD."] : []),
      ...(all.length < STEADY_WORDS
        ? [
            `Under ${STEADY_WORDS} words, MATTR is the plain type-token ratio, and neither it nor MTLD compares with a longer text's.`,
          ]
        : []),
    ],
  };
}
