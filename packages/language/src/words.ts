const RUN = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu;
const NOT_A_WORD = /^(?:[ps]\d+|\p{N}+)$/u;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

// A fixed locale keeps results the same on every machine.
const segmenter = new Intl.Segmenter("en", { granularity: "word" });

/** Lower-case words, numbers, seats and statement ids, without punctuation. */
export function tokens(text: string): string[] {
  const plain = text.normalize("NFKC").toLowerCase();
  const runs = plain.match(RUN) ?? [];
  // The segmenter is slow, and only scripts that are written without spaces need it.
  if (!UNSPACED_SCRIPT.test(plain)) return runs;
  return runs.flatMap((run) => Array.from(segmenter.segment(run), (part) => part.segment));
}

/**
 * Lower-case words, split at apostrophes and hyphens as SUBTLEX splits them.
 * Seats (`P3`), statement ids (`s12`) and numerals are not words.
 */
export function words(text: string): string[] {
  return tokens(text).filter((token) => !NOT_A_WORD.test(token));
}
