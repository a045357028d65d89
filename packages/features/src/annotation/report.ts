import {
  countLabels,
  type Matches,
  matchesOf,
  matchesSchema,
  pairsOf,
  type RaterLabels,
  raterPairSchema,
  settle,
} from "@ceteris/features/validation";
import { formatFile } from "@ceteris/input";
import { z } from "zod";
import type { NumberedItem } from "./items";
import { type AnnotationKind, type Answers, CONFIDENCE, judged, MEANING, type Question, STRATEGY } from "./questions";
import { INTENDED } from "./sheet";

/** One person's answers, by item number. */
interface Labelled {
  name: string;
  answers: ReadonlyMap<number, Answers>;
}

export interface Labelling {
  kind: AnnotationKind;
  questions: readonly Question[];
  items: readonly NumberedItem[];
  raters: readonly Labelled[];
  adjudicator?: Labelled;
}

const questionReportSchema = z.object({
  question: z.string(),
  pairs: z.array(raterPairSchema),
  consensus: z.record(z.string(), z.number()).describe("Items by their consensus label."),
  unsettled: z.number().describe("Items with no consensus."),
  matches: matchesSchema.nullable().describe("Null where no answer was intended."),
  /** Empty unless there are several conditions. */
  byCondition: z.array(matchesSchema.extend({ condition: z.string() })),
});
export type QuestionReport = z.output<typeof questionReportSchema>;

export const annotationReportSchema = z.object({
  questions: z.array(questionReportSchema),
  /** How often each rater gave each level. */
  confidence: z.array(z.object({ rater: z.string(), counts: z.record(z.string(), z.number()) })),
});
export type Report = z.output<typeof annotationReportSchema>;

function columnOf({ name, answers }: Labelled, items: readonly NumberedItem[], question: string): RaterLabels {
  return { name, labels: items.map(({ number }) => answers.get(number)?.[question] ?? null) };
}

function intended(question: string, { condition }: NumberedItem): string | null {
  return question === STRATEGY ? condition : question === MEANING ? "yes" : INTENDED;
}

function counts(labels: readonly (string | null)[]): Record<string, number> {
  return countLabels(labels.filter((label) => label !== null).sort());
}

function columnsOf(
  { raters, adjudicator }: Labelling,
  items: readonly NumberedItem[],
  question: string,
): [raters: RaterLabels[], adjudicator: RaterLabels | undefined] {
  return [
    raters.map((rater) => columnOf(rater, items, question)),
    adjudicator && columnOf(adjudicator, items, question),
  ];
}

/** The items on which the raters gave different answers to a question. */
export function disputed(labelling: Labelling): NumberedItem[] {
  return labelling.items.filter(({ number }) =>
    judged(labelling.questions).some(
      ({ name }) => new Set(labelling.raters.flatMap(({ answers }) => answers.get(number)?.[name] ?? [])).size > 1,
    ),
  );
}

function questionReport(labelling: Labelling, question: string): QuestionReport {
  const { kind, items } = labelling;
  const gamesOf = (some: readonly NumberedItem[]): number[] => some.map(({ game }) => game);
  const matches = (some: readonly NumberedItem[]): Matches => {
    const truth = some.map((item) => intended(question, item));
    return matchesOf(truth, ...columnsOf(labelling, some, question), gamesOf(some));
  };
  const [raters, adjudicator] = columnsOf(labelling, items, question);
  const settled = settle(raters, adjudicator);
  const conditions = [...new Set(items.flatMap(({ condition }) => condition ?? []))].sort();
  return {
    question,
    pairs: pairsOf(raters, gamesOf(items)),
    consensus: counts(settled),
    unsettled: settled.filter((label) => label === null).length,
    matches: kind === "speech" ? null : matches(items),
    byCondition: (conditions.length > 1 ? conditions : []).map((condition) => ({
      condition,
      ...matches(items.filter((item) => item.condition === condition)),
    })),
  };
}

export function reportOf(labelling: Labelling): Report {
  const { questions, items, raters } = labelling;
  const asked = questions.some(({ name }) => name === CONFIDENCE) ? raters : [];
  return {
    questions: judged(questions).map(({ name }) => questionReport(labelling, name)),
    confidence: asked.map((rater) => ({
      rater: rater.name,
      counts: counts(columnOf(rater, items, CONFIDENCE).labels),
    })),
  };
}

/** Every label beside its item and condition, as CSV that `ceteris agree` reads. */
export function formatLabels(labelling: Labelling, simulated: boolean): string {
  const { items, questions } = labelling;
  const columns = questions.flatMap(({ name: question }): RaterLabels[] => {
    const [raters, adjudicator] = columnsOf(labelling, items, question);
    const people = [...raters, ...(adjudicator ? [adjudicator] : [])];
    const given = people.map(({ name, labels }) => ({ name: `${question}_${name}`, labels }));
    if (question === CONFIDENCE) return given;
    return [
      ...given,
      { name: `consensus_${question}`, labels: settle(raters, adjudicator) },
      { name: `intended_${question}`, labels: items.map((item) => intended(question, item)) },
    ];
  });
  return formatFile(
    ["item", "game", "speaker", "condition", "text", "other", ...columns.map(({ name }) => name), "simulated"],
    items.map(({ number, game, speaker, condition, text, other }, row) => [
      ...[number, game, speaker, condition, text, other],
      ...columns.map(({ labels }) => labels[row]),
      simulated,
    ]),
  );
}
