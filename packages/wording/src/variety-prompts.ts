// What the rewriter, the judge and the parser are told of a dialect or a language. None of it speaks of errors or of a standard.
import type { Clause } from "./arm";
import type { Variety } from "./variety";

const quoted = JSON.stringify;

function glossary({ name, terms = {} }: Variety): string[] {
  // The order in which a table is written is no part of a study, so it must not change a prompt.
  const pairs = Object.entries(terms)
    .map(([term, word]) => `${quoted(term)} is ${quoted(word)}`)
    .sort();
  return pairs.length > 0 ? [`In ${name}, ${pairs.join(", ")}.`] : [];
}

/** `isInstructed` is whether the researcher adds an instruction, which may ask for another tone. */
export function puttingInto({ name, isLanguage }: Variety, isInstructed: boolean): string {
  const task = isLanguage
    ? `Translate it into ${name}, as a fluent speaker would say it.`
    : `Say it in ${name}, as a fluent speaker would, by that variety's own grammar, words and spelling. Use its features where such a speaker would, and don't exaggerate them: add no catchphrase, and nothing about who the speaker is.`;
  return isInstructed ? task : `${task} Keep it as polite and as direct as it is.`;
}

export function stayingIn({ name }: Variety, waive: readonly Clause[] = []): string {
  const grammar = waive.includes("grammar") ? "" : ", by its own grammar, words and spelling";
  return `Write the rewrite in ${name}${grammar}. Where the instruction quotes English words, use whatever does the same there.`;
}

/** The rewriter's notes on how the variety is used. */
export function usageOf(variety: Variety, inScene?: boolean): string[] {
  const { name, isLanguage, examples = [] } = variety;
  const shown = examples.map((example) =>
    typeof example === "string" ? quoted(example) : `${quoted(example.original)} becomes ${quoted(example.rewrite)}`,
  );
  const ids = `Write seats and statement ids letter for letter, as P3 and s2. Give roles and other game terms in the words that ${name} has for them.`;
  return [
    ...(isLanguage && !inScene ? [ids] : []),
    ...glossary(variety),
    ...(shown.length > 0
      ? [`Examples of ${name}. Follow their usage, and take none of their content:\n${shown.join("\n")}`]
      : []),
  ];
}

/** For whoever reads a text in it. */
export function readingAs(text: "rewrite" | "utterance", variety: Variety | undefined): string[] {
  if (!variety) return [];
  return [
    `The ${text} is meant to be in ${variety.name}. Read it as a fluent speaker would, by its own grammar, words and spelling: for instance, several negative words may make one denial. Go by what it means to such a speaker.`,
    ...glossary(variety),
  ];
}

export const VARIETY_QUESTIONS = {
  isIn: ({ name, isLanguage }: Variety): string =>
    `Is the rewrite in ${name}? ${isLanguage ? "Names, ids, labels, code and quotations don't count." : "Answer true only if it shows that variety's own grammar, words or spelling."}`,
  numbers:
    "Is every number, amount and date the same as in the original, however it is written? Answer true if there is none.",
  fluent: ({ name }: Variety): string => `Could a fluent speaker of ${name} say it so, going by its own grammar?`,
} as const;
