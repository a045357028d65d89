import { word } from "@ceteris/runner";
import { nameSchema } from "@ceteris/wording";
import { z } from "zod";

const MOST_ITEMS = 500;

/** Room for the longest sheet of passages, escaped within JSON. */
export const SHEET_BYTES = 4 * 1024 * 1024;

export const runPath = z.strictObject({
  run: word.describe("The id or name of a study, or of a run of imported games."),
});

export const newTaskBody = z.strictObject({
  name: nameSchema,
  raters: z.array(nameSchema).min(2).max(10),
  adjudicator: nameSchema.default("adjudicator"),
  arm: nameSchema.optional().describe("Makes pairs from this arm. Without it, utterances are labelled for politeness."),
  against: nameSchema.optional().describe('The other text of a pair: an arm, or "original".'),
  items: z.int().min(1).max(MOST_ITEMS).default(60),
  seed: z.int32().min(0).default(1).describe("Fixes the sample."),
});

export const stateBody = z.strictObject({ finished: z.boolean() });

export const fileBody = z.strictObject({
  file: z.string().max(260).describe("Its name, for messages."),
  csv: z.string(),
});
export type SheetFile = z.output<typeof fileBody>;

// A token travels in the body, since addresses are what proxies and browsers keep.
export const tokenBody = z.strictObject({ token: z.string().max(200).describe("What follows # in a rater's link.") });

export const labelsBody = tokenBody.extend({
  labels: z.array(z.strictObject({ item: z.string(), question: z.string(), answer: z.string() })).max(3 * MOST_ITEMS),
});

export const uploadBody = tokenBody.extend(fileBody.shape);
