import { z } from "zod";

/** What takes a measure. Only the lexical part comes with Ceteris. */
export const measurePartSchema = z.enum(["lexical", "syntax", "languagetool", "cola"]);
export type Part = z.output<typeof measurePartSchema>;

const ROWS = {
  frequency: [
    "Word frequency",
    "primary",
    "lexical",
    "Mean log frequency in SUBTLEX-US, a list of English words: the higher, the plainer.",
  ],
  mattr: [
    "MATTR",
    "primary",
    "lexical",
    "Mean share of distinct words in each window of 50: the higher, the more varied.",
  ],
  clauses: [
    "Subordinate clauses",
    "primary",
    "syntax",
    "Subordinate clauses for each 100 words, by a parser of English.",
  ],
  mtld: ["MTLD", "secondary", "lexical", "Words that go by before the share of distinct ones falls below 0.72."],
  repetition: ["Repetition", "secondary", "syntax", "Share of English content words whose lemma has been used before."],
  dependencyDistance: [
    "Dependency distance",
    "secondary",
    "syntax",
    "Mean distance, in tokens, from a word to its head, by a parser of English.",
  ],
  treeDepth: [
    "Tree depth",
    "secondary",
    "syntax",
    "Mean, over sentences, of the longest path from the root, by a parser of English.",
  ],
  nounPhraseLength: [
    "Noun-phrase length",
    "secondary",
    "syntax",
    "Mean tokens in a base noun phrase, by a parser of English.",
  ],
  sentenceLength: ["Sentence length", "secondary", "lexical", "Words in a sentence."],
  words: ["Length", "secondary", "lexical", "Words, without seats, statement ids and numerals."],
  hedges: ["Hedges", "secondary", "lexical", 'English phrases such as "maybe" and "I think", for each 100 words.'],
  boosters: [
    "Boosters",
    "secondary",
    "lexical",
    'English phrases such as "clearly" and "no doubt", for each 100 words.',
  ],
  grammarErrors: [
    "Grammar errors",
    "grammar",
    "languagetool",
    "Departures from standard written English that LanguageTool finds, for each 100 words. It does not fit a dialect.",
  ],
  acceptability: [
    "Acceptability",
    "grammar",
    "cola",
    "Mean chance that a sentence is acceptable in standard English, by a CoLA classifier. It does not fit a dialect.",
  ],
} as const;

export const measureNameSchema = z.enum(Object.keys(ROWS) as (keyof typeof ROWS)[]);
export type MeasureName = z.output<typeof measureNameSchema>;

export const measureInfoSchema = z.object({
  name: measureNameSchema,
  label: z.string(),
  meaning: z.string(),
  /** The primary ones are one family under Benjamini–Hochberg. */
  tier: z.enum(["primary", "secondary", "grammar"]),
  part: measurePartSchema,
});
export type MeasureInfo = z.output<typeof measureInfoSchema>;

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

/** The others only count words and sentences, and so can compare two texts of any one language. */
export function isForEnglish(name: MeasureName): boolean {
  return !["words", "sentenceLength", "mattr", "mtld"].includes(name);
}

export const lexicalNameSchema = z.enum(
  MEASURES.filter(({ part }) => part === "lexical").map(({ name }) => name as LexicalName),
);

/** A measure that can't be taken is null, and a note says why. */
export const measuresSchema = z.object({
  ...(Object.fromEntries(MEASURES.map(({ name }) => [name, z.number().nullable()])) as Record<
    MeasureName,
    z.ZodNullable<z.ZodNumber>
  >),
  words: z.number(),
  notes: z.array(z.string()),
});
export type Measures = z.output<typeof measuresSchema>;
