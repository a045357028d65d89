import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { errorCode } from "@ceteris/models";
import type { Run } from "@ceteris/store/tables";
import { loadEntries } from "@ceteris/store/training";
import { type Locate, refuse } from "@ceteris/study";
import { checkSameRecipe, methodOf, type Recipe } from "@ceteris/study/training";
import type { Context } from "../context";
import { reopen } from "../runs/control";
import { launchTasks } from "../runs/tasks";
import { COACHES, type Coach } from "./coaches";
import { requireTrainer } from "./environment";
import { findAdapter, findTraining, folderOf, runNameOf, type Training } from "./folders";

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
  const limits = { games: 0, models: {}, seed: recipe.seed, concurrency: 1, prices: {}, budgetUsd: null };
  const calls = (COACHES[recipe.method] as Coach<Recipe>).calls?.(recipe);
  return { ...limits, ...calls, recipe, adapters: Object.fromEntries(adapters) };
}

async function hasBegun({ env, database }: Context, run: Training): Promise<boolean> {
  // Its tasks were drawn up from the recipe that it was launched with.
  if (COACHES[run.spec.recipe.method].groundwork) return true;
  if (run.status !== "paused" || run.calls > 0 || existsSync(join(folderOf(env, run), "checkpoint.pt"))) return true;
  return (await loadEntries(database, run.id, "metrics", 1)).length > 0;
}

/** Starts a run, or resumes the one of that name. One that stopped before it did anything may take a mended recipe. */
export async function launchTraining(context: Context, recipe: Recipe, locate?: Locate): Promise<Training> {
  const spec = await specOf(context, recipe, locate);
  const known = await findTraining(context.database, recipe.name);
  if (known && (await hasBegun(context, known))) checkSameRecipe(known.spec.recipe, spec.recipe);
  if (known?.status !== "done") requireTrainer(context.env);
  if (known) return (await reopen(context, known, spec)) as Run as Training;
  return launchTasks(context, { kind: "training", name: runNameOf(recipe.name), spec }, [
    { name: "train", input: {} },
    ...((COACHES[recipe.method] as Coach<Recipe>).groundwork?.tasks(recipe) ?? []),
  ]);
}
