import { join } from "node:path";
import { namedObject } from "@ceteris/input";
import { runStateOf, runStateSchema, type Services } from "@ceteris/runner";
import { findTask } from "@ceteris/store";
import { z } from "zod";
import { entriesSchema, loadEntries } from "./entries";
import { folderOf, holdsAdapter, type Training } from "./folders";
import { curveSchema, type Outcome, sampleSchema, trainingOutcomeSchema } from "./method";
import { methodOf, recipeSchema } from "./recipe";

const SAMPLES_SHOWN = 20;

export const trainingSummarySchema = namedObject("TrainingSummary", {
  name: z.string(),
  run: runStateSchema,
  recipe: recipeSchema,
  step: z.number(),
  steps: z.number(),
  activity: entriesSchema.shape.activity.nullable(),
  outcome: trainingOutcomeSchema.nullable().describe("Null until the run is done."),
  adapter: z.string().nullable().describe("The trained adapter's folder, once there is one."),
});
export type TrainingSummary = z.output<typeof trainingSummarySchema>;

export const trainingDetailSchema = trainingSummarySchema.extend({
  curves: z.array(curveSchema).readonly(),
  metrics: z.array(z.object({ step: z.number(), values: entriesSchema.shape.metrics })),
  samples: z.array(sampleSchema.extend({ step: z.number() })).describe("The latest."),
});
export type TrainingDetail = z.output<typeof trainingDetailSchema>;

export async function summaryOf(services: Services, run: Training): Promise<TrainingSummary> {
  const { env, database } = services;
  const { recipe } = run.spec;
  const task = await findTask(database, run.id, 1);
  const [last] = await loadEntries(database, run.id, "metrics", 1);
  const [activity] = await loadEntries(database, run.id, "activity");
  const adapter = join(folderOf(env, run), "adapter");
  const outcome = (task?.output ?? null) as Outcome | null;
  return {
    name: recipe.name,
    run: await runStateOf(services, run),
    recipe,
    step: outcome?.steps ?? last?.step ?? 0,
    steps: outcome?.steps ?? methodOf(recipe).steps(recipe),
    activity: outcome ? null : (activity?.data ?? null),
    outcome,
    adapter: outcome && holdsAdapter(adapter) ? adapter : null,
  };
}

export async function detailOf(services: Services, run: Training): Promise<TrainingDetail> {
  const metrics = await loadEntries(services.database, run.id, "metrics");
  const samples = await loadEntries(services.database, run.id, "sample", SAMPLES_SHOWN);
  return {
    ...(await summaryOf(services, run)),
    curves: methodOf(run.spec.recipe).curves(run.spec.recipe),
    metrics: metrics.map(({ step, data }) => ({ step, values: data })),
    samples: samples.map(({ step, data }) => ({ step, ...data })),
  };
}
