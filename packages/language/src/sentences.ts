const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });
/** The segmenter copies its whole input for each sentence, so a long paragraph goes through it in stretches. */
const STRETCH = 4000;

function* sentencesOfLine(line: string): Generator<string> {
  // Unicode's rules don't end a sentence before a lower-case letter, but a statement id can open one.
  const marked = line.replace(/\bs(?=\d)/g, "S");
  for (let [start, size] = [0, STRETCH]; start < line.length; ) {
    const found = [...segmenter.segment(marked.slice(start, start + size))];
    // The cut can move the break before it, so the last two sentences wait for the next stretch.
    const whole = start + size >= line.length ? found : found.slice(0, -2);
    size = whole.length > 0 ? STRETCH : 2 * size;
    for (const { segment } of whole) {
      yield line.slice(start, start + segment.length).trim();
      start += segment.length;
    }
  }
}

/** Sentences by Unicode's rules. A stretch of punctuation alone is not one. */
export function sentences(text: string): string[] {
  // Those rules end a sentence at every line break, but in a file with wrapped lines only an empty line does.
  return text
    .split(/(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]\s*/)
    .flatMap((paragraph) => [...sentencesOfLine(paragraph.replace(/[\r\n]+/g, " "))])
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));
}

export function sentenceCount(text: string): number {
  return sentences(text).length;
}
