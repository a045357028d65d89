import { LIMITS, playFields, studySpecSchema } from "@ceteris/experiment";
import { z } from "zod";
import { priceSchema } from "./price";

export const PARTS = ["passages", "listeners", "cefr", "politeness", "natural"] as const;
export const partSchema = z.enum(PARTS);
export type Part = z.output<typeof partSchema>;

const model = z.string().max(200);
const MOST_ITEMS = 5000;

const common = {
  seed: z.int().min(0).default(1).describe("Fixes what is drawn, and the permutations."),
  maxTokens: playFields.maxTokens.unwrap().optional(),
  concurrency: playFields.concurrency.unwrap().optional(),
  budgetUsd: playFields.budgetUsd.unwrap().optional(),
  price: priceSchema,
};

/** What isn't given is the study's own. */
export const validationSchema = z.strictObject({
  parts: z.array(z.enum(PARTS)).min(1).optional().describe("By default, all that the games allow."),
  judge: model.optional().describe("Labels politeness and rates CEFR bands. The gate keeps the study's judge."),
  listeners: z.array(model).min(1).max(8).optional().describe("The judge by default."),
  gate: z.enum(["strict", "standard"]).default("strict").describe("The gate that passages' rewrites must pass."),
  games: z.int().min(1).max(LIMITS.games).default(30).describe("How many finished games to read, from the first."),
  passages: z.int().min(1).max(MOST_ITEMS).default(60).describe("The most passages, spread over the games."),
  rewrites: z.int().min(1).max(MOST_ITEMS).default(40).describe("The most rewrites of each arm to label."),
  ...common,
});

export const scoringSchema = z.strictObject({
  judge: model.describe("The model to score."),
  textColumn: z.string().max(200).optional(),
  labelColumns: z.array(z.string().max(200)).min(1).optional(),
  items: z.int().min(1).optional().describe("Label only this many rows, drawn with the seed."),
  ...common,
});

export type ValidationSettings = z.output<typeof validationSchema>;
export type ScoringSettings = z.output<typeof scoringSchema>;

/** A validation as it is stored. `labels` is the part that scores the judge against a file. */
export const validationSpecSchema = z.object({
  ...studySpecSchema.pick({
    seed: true,
    maxTokens: true,
    concurrency: true,
    budgetUsd: true,
    prices: true,
    entries: true,
  }).shape,
  sharesBudget: z.boolean().optional().describe("Set where it spends from its study's budget."),
  parts: z.array(z.union([partSchema, z.literal("labels")])),
  judge: z.string(),
  listeners: z.array(z.string()),
  /** The study whose arms rewrite the passages, under the gate chosen here. Null for games with no arms, and for a file. */
  rewriting: studySpecSchema.nullable(),
  /** The models that are asked, by job. */
  models: z.record(z.string(), z.union([z.string(), z.array(z.string())])),
  games: z.literal(0),
  file: z.object({ name: z.string(), textColumn: z.string(), labelColumns: z.array(z.string()) }).nullable(),
  notes: z.array(z.string()).describe("What was left out when the work was planned, and why."),
});
export type ValidationSpec = z.output<typeof validationSpecSchema>;

/** The seed and the arms are all that a summary needs. */
export type Design = Pick<ValidationSpec, "rewriting" | "seed">;
