import { orEntry } from "@ceteris/models";
import { z } from "zod";

const model = orEntry(z.string().min(1).max(200));

/** How candidates are drawn. An adapter should play with the values that it was trained with. */
export const samplingFields = {
  temperature: z.number().gt(0).max(2).default(1).describe("The temperature at which candidates are drawn."),
  maxTokens: z.int().min(8).max(4096).default(256).describe("The longest candidate. A longer one is never delivered."),
  recent: z
    .int()
    .min(0)
    .optional()
    .describe("For small models: leave out the rules, and all but this many of the latest public events."),
};

export const refinerSchema = z
  .strictObject({
    model: model.describe("Rewrites what the speaker meant to say: a served adapter, or any chat model."),
    bestOf: z.int().min(1).max(32).default(1).describe("Candidates to draw. The best scored is delivered."),
    measurer: model.optional().describe("Plays the next speaker, to score candidates. Its server must score prompts."),
    ...samplingFields,
  })
  .refine(({ bestOf, measurer }) => bestOf === 1 || measurer !== undefined, {
    path: ["measurer"],
    message: "is needed to tell which of several candidates is best",
  });

export type Refiner = z.output<typeof refinerSchema>;
export type RefinerInput = z.input<typeof refinerSchema>;
