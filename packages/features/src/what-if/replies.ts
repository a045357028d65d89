import { outcomeInfoSchema } from "@ceteris/engine";
import { editSchema } from "@ceteris/experiment";
import { unitInfoSchema } from "@ceteris/features/study";
import { progressSchema, runStateSchema, spendSchema } from "@ceteris/runner";
import { z } from "zod";

export const whatIfSummarySchema = z.object({
  ...runStateSchema.pick({ id: true, status: true, reason: true, simulated: true, createdAt: true }).shape,
  ...editSchema.omit({ index: true }).shape,
});
export type WhatIfSummary = z.output<typeof whatIfSummarySchema>;

/** A mean over the finished replays of each side. */
const editedAndControlSchema = z.object({ control: z.number().nullable(), edited: z.number().nullable() });
export type EditedAndControl = z.output<typeof editedAndControlSchema>;

export const whatIfDetailSchema = whatIfSummarySchema
  .extend({
    /** Its replays' arms are `edited` and `control`. `round` is the round whose vote and trust are compared. */
    unit: unitInfoSchema,
    progress: progressSchema,
    spend: spendSchema,
    outcomes: z
      .array(outcomeInfoSchema.extend(editedAndControlSchema.shape))
      .describe("An outcome that was settled before the edit is null on both sides."),
    /** For each seat: votes against it on the first ballot after the edit, and the probed chance (0 to 1) that it is on the village's side. */
    seats: z.array(
      z.object({ seat: z.string(), role: z.string(), votes: editedAndControlSchema, trust: editedAndControlSchema }),
    ),
  })
  .meta({ id: "WhatIfDetail" });
export type WhatIfDetail = z.output<typeof whatIfDetailSchema>;
