import { outcomeInfoSchema } from "@ceteris/engine";
import { spreadSchema } from "@ceteris/stats/power";
import { z } from "zod";
import { forecastSchema } from "./forecast";

/** One figure for finding a true effect, and one for ruling it out when there is none. */
const byGoalSchema = <Value>(value: z.ZodType<Value>) => z.object({ detect: value, ruleOut: value });
export type ByGoal<Value> = z.output<ReturnType<typeof byGoalSchema<Value>>>;

/** Null games are more than a million, and a null cost is unknown. */
const needSchema = z.object({
  games: forecastSchema(z.number().nullable()),
  costUsd: forecastSchema(z.number().nullable()),
});
export type Need = z.output<typeof needSchema>;

const purchaseSchema = z.object({
  budgetUsd: z.number(),
  games: z.number(),
  /** The smallest effect at the planned power. Null when the games are too few for any. */
  effect: byGoalSchema(forecastSchema(z.number()).nullable()),
  power: byGoalSchema(forecastSchema(z.number())).nullable().describe("For the effect that was asked about."),
});
export type Purchase = z.output<typeof purchaseSchema>;

const curvePointSchema = z.object({
  ...byGoalSchema(forecastSchema(z.number())).shape,
  games: z.number(),
  costUsd: z.number().nullable(),
});

export const figuresSchema = z.object({
  simulated: z.boolean(),
  contrast: z.string(),
  outcome: z.string(),
  model: z.string().optional().describe("When models are compared, the noisiest."),
  factor: z
    .string()
    .optional()
    .describe("Set in a plan for a moderation, whose `effect` is a difference between effects."),
  level: z.string().optional().describe("The factor's noisiest level."),
  reference: z.string().optional().describe("The level that it is compared with."),
  cells: z.number().optional().describe("Set for an average: the parts that must each be ruled out to rule it out."),
  scale: outcomeInfoSchema.shape.scale.nullable().describe("Null for a bare table."),
  pilot: spreadSchema,
  /** Set for a scene, in which every count of `games` is of clusters like the pilot's. */
  scene: z.object({ itemsPerCluster: z.number(), hasPositiveControl: z.boolean() }).optional(),
  /** Set where the pilot's games held copies. Every count of games in the plan is then one of clusters. */
  gamesPerCluster: z.number().optional(),
  mostGames: z.number().describe("The most games that a study may have."),
  effect: z.number().nullable(),
  power: z.number(),
  tests: z.number(),
  /** Tests of other outcomes whose effects the pilot found, and which so ease Holm's correction. */
  testsFound: z.number(),
  looks: z.number(),
  costPerGame: z.number().nullable(),
  needs: byGoalSchema(needSchema).nullable(),
  /** The games to detect it if every other test finds its effect, which lifts Holm's correction. */
  gamesAtBest: z.number().nullable(),
  budget: purchaseSchema.nullable(),
  /** Power for the effect; or, with none given, for the smallest that the budget could detect. */
  curve: z.object({ effect: z.number(), points: z.array(curvePointSchema) }).nullable(),
});
export type Figures = z.output<typeof figuresSchema>;
