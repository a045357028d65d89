import { ITEMS_BYTES, LIMITS, type StudyInput, studySchema } from "@ceteris/experiment";
import { paging, whole, word } from "@ceteris/runner";
import { z } from "zod";

/** Room for the largest items file as a JSON list, which escapes its text and names each column in every row. */
export const STUDY_BYTES: number = 3 * ITEMS_BYTES;

/** For a reply that holds a study as it was written, with no default filled in. */
export const writtenStudySchema = studySchema as z.ZodType<StudyInput>;

export const studiesQuery = paging.extend({ archived: z.stringbool().default(false) });

export const unitFilter = z.strictObject({ role: word.optional(), camp: word.optional(), day: whole(0).optional() });

export const effectQuery = unitFilter.extend({
  contrast: word.describe("As in an effect: `range.low - control`, or two levels, as in `warned - plain`."),
  outcome: word,
  model: word.optional().describe("The listeners' model, in a study that compares models."),
  factor: word.optional().describe("With `level`, it asks for an arm's effect at that level of this factor."),
  level: word.optional().describe("A level of `factor`."),
  reference: word.optional().describe("With it, the effect at `level` minus the effect at this level: a moderation."),
});

export const unitsQuery = effectQuery.extend({
  ...paging.shape,
  game: whole(1).optional().describe("A cluster: a game with its copies, or items of a scene."),
  wordings: z.stringbool().default(false).describe("Also give the treated words in both arms, and what followed."),
  sort: z.enum(["diverged", "order"]).default("diverged").describe("By size of difference, or in the order of play."),
});

export const rewritesQuery = paging.extend({
  arm: word.optional(),
  predicate: word.optional(),
  verdict: z.enum(["accepted", "retried", "fallback", "ungated"]).optional(),
  search: word.optional().describe("Text to find in the original or the delivered words."),
});

export const draftText = z.strictObject({
  text: z.string().max(LIMITS.fileBytes).describe("A study file, as YAML or JSON."),
  lists: z
    .record(z.string(), z.array(z.unknown()))
    .optional()
    .describe("The lists that stand for the files that its scene names, by name. No file is opened."),
});

export const itemsFile = z.strictObject({
  fileName: word.describe("It tells the format, and is used in messages. No file is opened."),
  base64: z.string().describe("The file's bytes."),
});

export const archiveBody = z.strictObject({ archived: z.boolean().default(true) });
