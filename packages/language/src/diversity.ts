export const WINDOW = 50;
const FACTOR_RATIO = 0.72;

/** The mean type-token ratio of every window of 50 words, or the plain ratio of a shorter text. Null with no words. */
export function mattr(words: readonly string[]): number | null {
  const size = Math.min(WINDOW, words.length);
  if (size === 0) return null;
  const counts = new Map<string, number>();
  let types = 0;
  for (const [index, word] of words.entries()) {
    counts.set(word, (counts.get(word) ?? 0) + 1);
    const leaving = words[index - size];
    if (leaving !== undefined) {
      const left = (counts.get(leaving) as number) - 1;
      if (left > 0) counts.set(leaving, left);
      else counts.delete(leaving);
    }
    if (index >= size - 1) types += counts.size;
  }
  return types / size / (words.length - size + 1);
}

function factorsIn(words: readonly string[]): number {
  const types = new Set<string>();
  let [factors, length] = [0, 0];
  for (const word of words) {
    length += 1;
    if (types.add(word).size / length >= FACTOR_RATIO) continue;
    types.clear();
    [factors, length] = [factors + 1, 0];
  }
  return length === 0 ? factors : factors + (1 - types.size / length) / (1 - FACTOR_RATIO);
}

/** MTLD as koRpus has it: words for each factor, over the mean of both directions. Null when no word repeats. */
export function mtld(words: readonly string[]): number | null {
  const [forward, backward] = [factorsIn(words), factorsIn(words.toReversed())];
  return forward === 0 || backward === 0 ? null : (words.length / forward + words.length / backward) / 2;
}
