import { z } from "zod";

export const planSchema = z.strictObject({
  effect: z
    .number()
    .refine((effect) => effect !== 0, "must not be zero")
    .optional()
    .describe(
      "The effect to detect or rule out, in the outcome's scale. Shares are fractions. The study's margin by default.",
    ),
  budgetUsd: z.number().positive().max(1e9).optional().describe("Also say what this many US dollars buy."),
  outcome: z.string().max(200).optional().describe("The first primary outcome by default."),
  contrast: z.string().max(400).optional().describe("Such as `range.low - control`. The noisiest by default."),
  factor: z
    .string()
    .max(200)
    .optional()
    .describe("Plan for a moderation: how far an effect differs between the levels of this factor, or of `model`."),
  power: z.number().min(0.5).max(0.99).default(0.8).describe("The chance of success to plan for."),
  tests: z.int().min(1).max(10_000).optional().describe("Tests in Holm's family. The pilot's by default."),
  looks: z.int().min(1).max(100).optional().describe("Planned looks, the last one too. The pilot's by default."),
  costPerGame: z
    .number()
    .positive()
    .max(1e6)
    .optional()
    .describe("US dollars for a game, or a scene's cluster, with its replays. The pilot's by default."),
});

export type PlanInput = z.input<typeof planSchema>;
export type PlanRequest = z.output<typeof planSchema>;
