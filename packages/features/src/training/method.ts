import type { Locate, Path } from "@ceteris/input";
import { intervalSchema } from "@ceteris/stats";
import { nameSchema, textSchema } from "@ceteris/wording";
import { z } from "zod";

const RECIPE_VERSION = 1;

/** A finished training run by its name, or a folder. */
export const adapterSchema = textSchema.max(500);

/** They change how a run is computed and not what it is, so a resumed run may have others. */
export const machineFields = {
  device: z.enum(["auto", "cpu", "cuda", "mps"]).default("auto").describe("Auto takes a GPU when there is one."),
  precision: z
    .enum(["auto", "float32", "bfloat16"])
    .default("auto")
    .describe("Of the frozen weights. Auto takes bfloat16 where the processor has it."),
  threads: z.int().min(1).max(1024).optional().describe("CPU threads. One for each core by default."),
  checkpointEvery: z.int().min(1).default(5).describe("Steps between checkpoints."),
};

/** What every recipe has. */
export const recipeFields = {
  version: z
    .literal(RECIPE_VERSION, `must be ${RECIPE_VERSION}; a later format needs a later Ceteris`)
    .default(RECIPE_VERSION)
    .describe("The format of the recipe."),
  name: nameSchema
    .refine((name) => !["new", "base", "simulated"].includes(name), "has a meaning of its own; choose another")
    .describe("The same name resumes a run. Other recipes name its adapter by it."),
  model: textSchema.max(500).describe("A causal language model on the Hugging Face hub, or its folder."),
  seed: z
    .int()
    .min(0)
    .max(2 ** 31)
    .default(1)
    .describe("Fixes the deals, the first weights and the sampling."),
  ...machineFields,
};

export const loraSchema = z
  .strictObject({
    rank: z.int().min(1).max(512).default(16).describe("The rank of each update."),
    alpha: z.number().positive().default(32).describe("The update is scaled by alpha over rank."),
    layers: z
      .int()
      .min(1)
      .optional()
      .describe("Train only so many layers from the top, which is faster. All by default."),
  })
  .prefault({})
  .describe("The adapter. One that a run starts from keeps its own shape.");

/** A model that can't yet do a task gets no signal from a reward, so a recipe may begin by imitating. */
export const imitationFields = {
  steps: z.int().min(0).max(1_000_000).default(0).describe("Updates of the adapter. With none, nothing is imitated."),
  learningRate: z.number().positive().max(1).default(1e-3).describe("At its first step. It falls evenly to zero."),
};

/** A stage of no steps is left out. */
export function imitationIn<Stage extends { steps: number }>({ imitation }: { imitation?: Stage }): Stage | undefined {
  return imitation?.steps ? imitation : undefined;
}

/** One chart of a run's page. `lines` gives the label of each metric in it. */
export const curveSchema = z.object({
  title: z.string(),
  scale: z.enum(["share", "number"]),
  lines: z.record(z.string(), z.string()),
});
export type Curve = z.output<typeof curveSchema>;

/** Something that a run played or wrote at one step. */
export const sampleSchema = z.object({
  title: z.string(),
  lines: z.array(z.object({ speaker: z.string().optional(), text: z.string(), note: z.string().optional() })),
});
export type Sample = z.output<typeof sampleSchema>;

/** One figure from held-out games, which are the independent unit of its 95% interval. */
const findingSchema = z.object({
  measure: z.string(),
  of: z.string().describe("What was measured, or the difference that was taken: `after`, `after - before`."),
  scale: z.enum(["share", "number"]),
  estimate: z.number(),
  ci: intervalSchema.nullable(),
  games: z.number(),
});
export type Finding = z.output<typeof findingSchema>;

/** How a run ended, on held-out data. */
export const trainingOutcomeSchema = z.object({
  steps: z.number(),
  metric: z.string(),
  before: z.number().nullable(),
  after: z.number().nullable(),
  overBase: findingSchema
    .pick({ estimate: true, ci: true })
    .optional()
    .describe("A trained refiner's reward, minus the base utterance's."),
  findings: z.array(findingSchema),
  sample: sampleSchema.optional().describe("A refiner's outputs, drawn at random."),
  notes: z.array(z.string()),
});
export type Outcome = z.output<typeof trainingOutcomeSchema>;

/** A way to train, apart from the work itself. */
export interface Method<Recipe> {
  title: string;
  /** It has the literal field `method`, and `recipeFields`. */
  schema: z.ZodType<Recipe>;
  /** Refuses what the schema can't, and spells out defaults that depend on other fields. */
  check(recipe: Recipe, locate: Locate): Recipe;
  /** The adapters that the recipe names. Each is found before the run starts. */
  adapters(recipe: Recipe): { path: Path; adapter: string }[];
  /** The steps that the whole run takes. */
  steps(recipe: Recipe): number;
  curves(recipe: Recipe): readonly Curve[];
}
