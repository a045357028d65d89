import type { Interval } from "@ceteris/stats";
import { nameSchema, textSchema } from "@ceteris/wording";
import { z } from "zod";
import type { Locate, Path } from "../issues";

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

/** One chart of a run's page. `lines` gives the label of each metric in it. */
export interface Curve {
  title: string;
  scale: "share" | "number";
  lines: Record<string, string>;
}

/** Something that a run played or wrote at one step. */
export interface Sample {
  title: string;
  lines: { speaker?: string; text: string; note?: string }[];
}

/** One figure from held-out games, which are the independent unit of its 95% interval. */
export interface Finding {
  measure: string;
  /** What was measured, or the difference that was taken: `after`, `after - before`. */
  of: string;
  scale: "share" | "number";
  estimate: number;
  ci: Interval | null;
  games: number;
}

/** How a run ended, on held-out data. */
export interface Outcome {
  steps: number;
  metric: string;
  before: number | null;
  after: number | null;
  findings: Finding[];
  notes: string[];
}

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
  curves: readonly Curve[];
}
