const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });

/** Sentences by Unicode's rules. A stretch of punctuation alone is not one. */
export function sentenceCount(text: string): number {
  // Those rules don't end a sentence before a lower-case letter, but a statement id can open one.
  const marked = text.replace(/\bs(?=\d)/g, "S");
  let count = 0;
  for (const { segment } of segmenter.segment(marked)) if (/[\p{L}\p{N}]/u.test(segment)) count++;
  return count;
}
