import { namedObject } from "@ceteris/input";
import { z } from "zod";
import { annotationKindSchema, questionSchema } from "./questions";
import { annotationReportSchema } from "./report";
import { sheetItemSchema } from "./sheet";
import { taskSettingsSchema } from "./tables/annotations";

/** An adjudicator is `waiting` until every rater has finished. */
const sheetStateSchema = z.enum(["waiting", "open", "finished"]);
export type SheetState = z.output<typeof sheetStateSchema>;

/** All that a rater is ever sent. It names neither the study nor the task, since a name could tell the condition. */
export const sheetSchema = namedObject("Sheet", {
  name: z.string(),
  adjudicates: z.boolean(),
  state: sheetStateSchema,
  questions: z.array(questionSchema),
  items: z.array(sheetItemSchema),
});
export type Sheet = z.output<typeof sheetSchema>;

const raterProgressSchema = z.object({
  id: z.string(),
  name: z.string(),
  adjudicates: z.boolean(),
  state: sheetStateSchema,
  linked: z.boolean().describe("Whether a link has been made."),
  labelled: z.number(),
  items: z.number(),
});
export type RaterProgress = z.output<typeof raterProgressSchema>;

export const annotationTaskSchema = namedObject("AnnotationTask", {
  ...taskSettingsSchema.omit({ runId: true }).shape,
  id: z.string(),
  simulated: z.boolean(),
  stage: z.enum(["labelling", "adjudicating", "done"]),
  items: z.number(),
  people: z.array(raterProgressSchema).describe("The raters, and then the adjudicator."),
  report: annotationReportSchema.nullable().describe("Null until the task is done."),
});
export type AnnotationTask = z.output<typeof annotationTaskSchema>;

export const linkSchema = z.object({
  rater: z.string(),
  path: z.string().describe("To follow the server's address. It can't be read again."),
});
export type Link = z.output<typeof linkSchema>;

const offersSchema = z.object({
  kinds: z.array(annotationKindSchema),
  /** The arms that have a question for pairs, and what each can be set against, the default first. */
  arms: z.array(z.object({ arm: z.string(), against: z.array(z.string()), question: z.string() })),
});
export type Offers = z.output<typeof offersSchema>;

export const annotationsSchema = z.object({
  tasks: z.array(annotationTaskSchema),
  offers: offersSchema,
  /** Whether the server asks for CETERIS_TOKEN. If not, a rater who can reach their sheet can reach everything. */
  guarded: z.boolean(),
});
export type Annotations = z.output<typeof annotationsSchema>;
