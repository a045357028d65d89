import { playFields } from "@ceteris/experiment";
import { priceSchema } from "@ceteris/features/validation";
import { z } from "zod";

export const testedGateSchema = z.enum(["rules", "standard", "strict"]);

export const corruptionSchema = z.strictObject({
  gate: testedGateSchema
    .optional()
    .describe("The gate to score; the study's own by default. The rules alone call no model."),
  judge: z.string().max(200).optional().describe("The gate's judge, as provider/model; the study's own by default."),
  items: z.int().min(1).max(500).default(30).describe("Rewrites to build of each kind, faithful ones too."),
  budgetUsd: playFields.budgetUsd
    .unwrap()
    .optional()
    .describe("A budget of its own, or null for none. By default it spends from the study's."),
  price: priceSchema,
});

export type CorruptionSettings = z.output<typeof corruptionSchema>;
export type TestedGate = z.output<typeof testedGateSchema>;
