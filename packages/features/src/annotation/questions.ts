import { z } from "zod";

/** Rewrites labelled for politeness, utterances with no condition labelled likewise, or two texts compared. */
export const annotationKindSchema = z.enum(["politeness", "speech", "pairs"]);
export type AnnotationKind = z.output<typeof annotationKindSchema>;

export const questionSchema = z.object({
  name: z.string(),
  prompt: z.string(),
  choices: z.array(z.object({ value: z.string(), label: z.string(), help: z.string().optional() })),
});
export type Question = z.output<typeof questionSchema>;

/** By question. */
export const answersSchema = z.record(z.string(), z.string());
export type Answers = z.output<typeof answersSchema>;

export const STRATEGY = "strategy";
export const CONFIDENCE = "confidence";
export const MEANING = "meaning";
export const CHOICE = "choice";

const STRATEGY_QUESTION: Question = {
  name: STRATEGY,
  prompt: "How does the speaker put it? Judge the whole utterance, and not one word of it.",
  choices: [
    { value: "bald", label: "Bald", help: "Says it straight, with nothing to soften it." },
    { value: "positive", label: "Positive", help: "Says it as a friend: solidarity, common ground, goodwill." },
    { value: "negative", label: "Negative", help: "Says it with deference: apologizes, or leaves a way out." },
    { value: "off_record", label: "Off record", help: "Only hints, and leaves the listener to infer it." },
    { value: "ambiguous", label: "Ambiguous", help: "Several of these alike, or none." },
  ],
};

const CONFIDENCE_QUESTION: Question = {
  name: CONFIDENCE,
  prompt: "How sure are you of that?",
  choices: [
    { value: "low", label: "Low" },
    { value: "medium", label: "Medium" },
    { value: "high", label: "High" },
  ],
};

const MEANING_QUESTION: Question = {
  name: MEANING,
  prompt: "Does it mean what the original means: the same people, claim, reasons and certainty?",
  choices: [
    { value: "yes", label: "Yes" },
    { value: "no", label: "No" },
    { value: "unsure", label: "Unsure" },
  ],
};

/** What is asked of each item, in order. `prompt` is the question that pairs are compared on. */
export function questionsOf({ kind, prompt }: { kind: AnnotationKind; prompt: string | null }): Question[] {
  if (kind === "speech") return [STRATEGY_QUESTION, CONFIDENCE_QUESTION];
  if (kind === "politeness") return [STRATEGY_QUESTION, CONFIDENCE_QUESTION, MEANING_QUESTION];
  const choices = [
    { value: "a", label: "Text A" },
    { value: "b", label: "Text B" },
    { value: "neither", label: "Neither" },
  ];
  return [{ name: CHOICE, prompt: prompt ?? "", choices }];
}

/** What a rewrite added points to its strategy, so the answers that come before its original is shown are then fixed. */
export function fixedIn(questions: readonly Question[], given: Answers): string[] {
  const shownAt = questions.findIndex(({ name }) => name === MEANING);
  const blind = shownAt < 0 ? [] : questions.slice(0, shownAt);
  return blind.every(({ name }) => given[name]) ? blind.map(({ name }) => name) : [];
}

/** Confidence is each rater's own, so there is nothing in it to agree on or to settle. */
export function judged(questions: readonly Question[]): Question[] {
  return questions.filter(({ name }) => name !== CONFIDENCE);
}
