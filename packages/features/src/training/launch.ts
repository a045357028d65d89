import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { errorCode, type Locate, refuse } from "@ceteris/input";
import { type Context, checkName, launchTasks, reopen } from "@ceteris/runner";
import { loadEntries } from "./entries";
import { requireTrainer } from "./environment";
import { findAdapter, folderOf, runNameOf, type Training, type TrainingSpec } from "./folders";
import { checkSameRecipe, methodOf, type Recipe } from "./recipe";
import { trainingMethodOf } from "./training-methods";

/** Paths are made absolute, since the process that resumes a run may stand in another folder. */
export async function specOf(context: Context, given: Recipe, locate: Locate = () => ""): Promise<Training["spec"]> {
  const recipe = existsSync(join(given.model, "config.json")) ? { ...given, model: resolve(given.model) } : given;
  const adapters: [string, string][] = [];
  for (const { path, adapter } of methodOf(recipe).adapters(recipe)) {
    try {
      adapters.push([adapter, await findAdapter(context, adapter)]);
    } catch (error) {
      if (errorCode(error) !== "bad_input") throw error;
      refuse(locate, path, (error as Error).message);
    }
  }
  const limits = { models: {}, seed: recipe.seed, concurrency: 1, prices: {}, budgetUsd: null };
  const calls = trainingMethodOf(recipe).calls?.(recipe);
  return { ...limits, ...calls, recipe, adapters: Object.fromEntries(adapters) };
}

async function hasBegun({ env, database }: Context, run: Training): Promise<boolean> {
  // Its tasks were drawn up from the recipe that it was launched with.
  if (trainingMethodOf(run.spec.recipe).dataJobs) return true;
  if (run.status !== "paused" || run.calls > 0 || existsSync(join(folderOf(env, run), "checkpoint.pt"))) return true;
  return (await loadEntries(database, run.id, "metrics", 1)).length > 0;
}

/** Starts a run, or resumes the one of that name. One that stopped before it did anything may take a mended recipe. */
export async function launchTraining(
  context: Context,
  recipe: Recipe,
  locate?: Locate,
  mustBeNew?: boolean,
): Promise<Training> {
  const spec = await specOf(context, recipe, locate);
  const known = await checkName<TrainingSpec>(context.database, runNameOf(recipe.name), mustBeNew);
  if (known && (await hasBegun(context, known))) checkSameRecipe(known.spec.recipe, spec.recipe);
  if (known?.status !== "done") requireTrainer(context.env);
  if (known) return reopen(context, known, { ...spec, budgetUsd: spec.budgetUsd ?? known.spec.budgetUsd });
  return launchTasks(context, { kind: "training", name: runNameOf(recipe.name), spec }, [
    { name: "train", input: {} },
    ...(trainingMethodOf(recipe).dataJobs?.tasks(recipe) ?? []),
  ]);
}
