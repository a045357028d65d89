// The rows of an analysis.
import { namedObject } from "@ceteris/input";
import { intervalSchema } from "@ceteris/stats";
import { z } from "zod";
import { POSITIVE_CONTROL } from "../design/spec";
import { contrastName, type Subject } from "./crossing";

const figures = {
  estimate: z.number().nullable().describe("The mean over units. It is null where no unit has all that is compared."),
  ci: intervalSchema.nullable().describe("The 95% inverted sign-flip interval. Null under six games."),
  p: z.number().nullable().describe("The sign-flip p-value, before any correction."),
  games: z.number().describe("The independent games, or clusters, that it rests on."),
  units: z.number().describe("The units that it rests on."),
};

const nameLeftOutSchema = namedObject("NameLeftOut", {
  name: z.string().describe("The units in which the speaker had this name are left out."),
  ...figures,
  carries: z
    .boolean()
    .describe("Whether the whole estimate's interval leaves out zero, and under half of it is left without this name."),
});
export type NameLeftOut = z.output<typeof nameLeftOutSchema>;

const estimateSchema = z.object({
  contrast: z.string().describe('Two arms, such as "range.low - control".'),
  outcome: z.string().describe("The outcome's name."),
  model: z.string().optional().describe("The listeners' model, where models are compared."),
  factor: z.string().optional(),
  level: z.string().optional(),
  reference: z.string().optional(),
  ...figures,
  pHolm: z.number().nullable(),
  primary: z.boolean().describe("Whether it is a test of a primary outcome."),
  namesLeftOut: z
    .array(nameLeftOutSchema)
    .optional()
    .describe("On a primary outcome, where a level is a list of names: the same estimate with each name left out."),
});

/** An effect, an effect at one level, or a moderation. */
export type Estimated = z.output<typeof estimateSchema>;

export const effectSchema = namedObject("Effect", {
  ...estimateSchema.omit({ level: true, reference: true }).shape,
  contrast: z
    .string()
    .describe(
      'Two arms, such as "range.low - control", or a level and its reference, such as "warned - plain". Where that could also mean two arms or two other levels, the factor comes first: "prompt: warned - plain".',
    ),
  factor: z.string().optional().describe("Set in a contrast of two levels, which is averaged over the arms too."),
  bootstrap: intervalSchema.nullable().describe("The 95% bootstrap interval. Null under two games."),
  pHolm: z
    .number()
    .nullable()
    .describe("Corrected among the primary effects, or among the others. The positive control is in neither family."),
});
export type Effect = z.output<typeof effectSchema>;

export const effectAtLevelSchema = estimateSchema.omit({ reference: true }).extend({
  factor: z.string().describe("The factor that is held at one level. The effect is averaged over the others."),
  level: z.string().describe("The level that it is held at."),
  isModel: z
    .literal(true)
    .optional()
    .describe("Set where the level is a model. The row then repeats one of `effects`."),
  pHolm: z
    .number()
    .nullable()
    .describe("Corrected among the primary rows of this list, or among its others, with the models' rows left aside."),
});

export const moderationSchema = estimateSchema.extend({
  factor: z.string().describe("The factor whose levels are compared. The effects are averaged over the others."),
  level: z.string().describe("The estimate is the effect at this level, minus the effect at `reference`."),
  reference: z.string().describe("The factor's first level."),
  pHolm: z.number().nullable().describe("Corrected among all the moderations."),
});

/** Whether an arm's effect on a primary outcome differs among all the models. They are corrected with the moderations by other factors. */
export const interactionSchema = estimateSchema.pick({
  contrast: true,
  outcome: true,
  p: true,
  pHolm: true,
  games: true,
  units: true,
});
export type Interaction = z.output<typeof interactionSchema>;

const meansSchema = z.record(z.string(), z.number().nullable());

export const analysisSchema = z.object({
  control: meansSchema.describe("Each outcome's mean in the control."),
  effects: z
    .array(effectSchema)
    .describe(
      "Each contrast of arms, and each level against its reference, averaged over the factors but not over models.",
    ),
  effectsByLevel: z
    .array(effectAtLevelSchema)
    .optional()
    .describe("With factors or compared models: each contrast of arms at each level."),
  moderations: z
    .array(moderationSchema)
    .optional()
    .describe("With factors or compared models: how each effect on a primary outcome differs between two levels."),
  controlByModel: z
    .record(z.string(), meansSchema)
    .optional()
    .describe("Where models are compared: each model's means in the control."),
  interactions: z
    .array(interactionSchema)
    .optional()
    .describe("Where models are compared: one test of whether an effect differs among them all."),
  pooledModels: z
    .array(z.string())
    .optional()
    .describe("Set when the units come from several models, so that each effect is a mean over them."),
});
export type Analysis = z.output<typeof analysisSchema>;

export function isPositiveControl({ contrast, factor }: Subject): boolean {
  return factor === undefined && contrast.startsWith(contrastName([POSITIVE_CONTROL, ""]));
}

/** Whether two rows are of one outcome, under one model, and at the same levels. */
export function isAlongside(one: Subject & { outcome: string }, other: Subject & { outcome: string }): boolean {
  return (["outcome", "model", "factor", "level", "reference"] as const).every((key) => one[key] === other[key]);
}
