/** What takes a measure. Only the lexical part comes with Ceteris. */
export type Part = "lexical" | "syntax" | "languagetool" | "cola";

export interface MeasureInfo {
  name: MeasureName;
  label: string;
  meaning: string;
  /** The primary ones are one family under Benjamini–Hochberg. */
  tier: "primary" | "secondary" | "grammar";
  part: Part;
}

const ROWS = {
  frequency: ["Word frequency", "primary", "lexical", "Mean log frequency in SUBTLEX-US: the higher, the plainer."],
  mattr: [
    "MATTR",
    "primary",
    "lexical",
    "Mean share of distinct words in each window of 50: the higher, the more varied.",
  ],
  clauses: ["Subordinate clauses", "primary", "syntax", "Subordinate clauses for each 100 words."],
  mtld: ["MTLD", "secondary", "lexical", "Words that go by before the share of distinct ones falls below 0.72."],
  repetition: ["Repetition", "secondary", "syntax", "Share of content words whose lemma has been used before."],
  dependencyDistance: [
    "Dependency distance",
    "secondary",
    "syntax",
    "Mean distance, in tokens, from a word to its head.",
  ],
  treeDepth: ["Tree depth", "secondary", "syntax", "Mean, over sentences, of the longest path from the root."],
  nounPhraseLength: ["Noun-phrase length", "secondary", "syntax", "Mean tokens in a base noun phrase."],
  sentenceLength: ["Sentence length", "secondary", "lexical", "Words in a sentence."],
  words: ["Length", "secondary", "lexical", "Words, without seats, statement ids and numerals."],
  hedges: ["Hedges", "secondary", "lexical", 'Phrases such as "maybe" and "I think", for each 100 words.'],
  boosters: ["Boosters", "secondary", "lexical", 'Phrases such as "clearly" and "no doubt", for each 100 words.'],
  grammarErrors: ["Grammar errors", "grammar", "languagetool", "Errors that LanguageTool finds, for each 100 words."],
  acceptability: [
    "Acceptability",
    "grammar",
    "cola",
    "Mean chance that a sentence is acceptable, by a CoLA classifier.",
  ],
} as const;

export type MeasureName = keyof typeof ROWS;

/** The measures that need only Node. */
export type LexicalName = {
  [Name in MeasureName]: (typeof ROWS)[Name][2] extends "lexical" ? Name : never;
}[MeasureName];

export const MEASURES: readonly MeasureInfo[] = Object.entries(ROWS).map(([name, [label, tier, part, meaning]]) => ({
  name: name as MeasureName,
  label,
  meaning,
  tier,
  part,
}));

/** A measure that can't be taken is null, and a note says why. */
export type Measures = Record<MeasureName, number | null> & { words: number; notes: string[] };
