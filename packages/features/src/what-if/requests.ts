import { LIMITS, playFields } from "@ceteris/experiment";
import { word } from "@ceteris/runner";
import { textSchema } from "@ceteris/wording";
import { z } from "zod";

export const whatIfBody = z.strictObject({
  game: z.int().min(1).max(LIMITS.games),
  replay: z.guid().optional().describe("Edit an utterance of this replay, and not of the baseline."),
  statement: word.describe("The utterance's id, such as s12."),
  text: textSchema,
  replicates: z.int().min(1).max(100).default(8).describe("Replays with the edit, and as many without."),
  budgetUsd: playFields.budgetUsd
    .unwrap()
    .optional()
    .describe("A budget of its own, or null for none. By default it spends from the study's."),
});
