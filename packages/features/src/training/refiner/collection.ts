import { isDeepStrictEqual } from "node:util";
import { InputError, quote } from "@ceteris/input";
import type { Asker } from "@ceteris/models";
import { type Database, loadTasks, type NewTask } from "@ceteris/store";
import { rewardOf } from "@ceteris/wording/refiner";
import { findTraining } from "../folders";
import { type CollectedGame, collectGame, type GameToCollect, gamesToCollect } from "./collect";
import type { RefinerRecipe } from "./recipe";

const TRIAL = { before: "P1: ", after: "\nP2 replies:", wanted: ["Yes."], unwanted: ["No."] };

export function collectionTasks(recipe: RefinerRecipe): NewTask[] {
  return recipe.collect.from ? [] : gamesToCollect(recipe).map((game) => ({ name: game.name, input: game }));
}

/** A served measurer is tried first, so that one which can't score stops the run before any game is paid for. */
export async function collect(recipe: RefinerRecipe, { input }: NewTask, asker: Asker): Promise<CollectedGame> {
  const { model, served } = recipe.measurer;
  if (served && model) await rewardOf({ asker, model, place: { step: 0, seat: "", path: "trial" } }, TRIAL, "Ready?");
  return collectGame(recipe, input as GameToCollect, asker);
}

/** The games that a recipe trains on and is measured on, held-out ones first. Null until all are collected. */
export async function collectionOf(database: Database, recipe: RefinerRecipe): Promise<CollectedGame[] | null> {
  const { from = recipe.name } = recipe.collect;
  const fault = (cause: string): InputError => new InputError(`collect.from: ${quote(from)} ${cause}`);
  const run = await findTraining(database, from);
  const source = run?.spec.recipe;
  if (!run || source?.method !== "refiner") throw fault("is not a run that trains a refiner.");
  if (source.collect.from) throw fault(`has its turns from ${quote(source.collect.from)}. Name that run.`);
  const shaping = ({ game, options, collect }: RefinerRecipe): object => ({ game, options, ...collect, from: null });
  const theirs: Record<string, unknown> = { ...shaping(source) };
  for (const [key, ours] of Object.entries(shaping(recipe)))
    if (!isDeepStrictEqual(ours, theirs[key]))
      throw fault(`was collected with ${key} ${JSON.stringify(theirs[key])}, so this recipe must have the same.`);
  const games = (await loadTasks<unknown, CollectedGame>(database, run.id)).slice(1).map(({ output }) => output);
  return games.every((game) => game !== null) ? games : null;
}
