const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });

/** Sentences by Unicode's rules. A stretch of punctuation alone is not one. */
export function sentences(text: string): string[] {
  const found: string[] = [];
  // Those rules end a sentence at every line break, but in a file with wrapped lines only an empty line does.
  for (const paragraph of text.split(/(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]\s*/)) {
    const line = paragraph.replace(/[\r\n]+/g, " ");
    // They don't end one before a lower-case letter, but a statement id can open one.
    for (const { segment, index } of segmenter.segment(line.replace(/\bs(?=\d)/g, "S"))) {
      if (/[\p{L}\p{N}]/u.test(segment)) found.push(line.slice(index, index + segment.length).trim());
    }
  }
  return found;
}

export function sentenceCount(text: string): number {
  return sentences(text).length;
}
