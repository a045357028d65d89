import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { InputError, quote } from "@ceteris/input";
import type { Environment } from "@ceteris/models";
import { type Belonging, type Context, homeOf, runOfKind } from "@ceteris/runner";
import { type Database, findRun, type Run, type RunSpec } from "@ceteris/store";
import type { Recipe } from "./recipe";

export interface TrainingSpec extends RunSpec {
  recipe: Recipe;
  /** The folder of each adapter that the recipe names. */
  adapters: Record<string, string>;
}

export type Training = Run<TrainingSpec>;

/** The colon keeps a training run's name apart from any study's. */
export const runNameOf = (name: string): string => `training:${name}`;

export function findTraining(database: Database, name: string): Promise<Training | null> {
  return findRun(database, { name: runNameOf(name) });
}

export function trainingNamed(database: Database, name: string): Promise<Training> {
  return runOfKind(database, { kind: "training", name: runNameOf(name) }, `training run named ${quote(name)}`);
}

/** The one place that a run writes to. The id keeps it from the checkpoint of a namesake in another database. */
export function folderOf(env: Environment, { id, spec }: Training): string {
  return resolve(homeOf(env), "training", `${spec.recipe.name}-${id.slice(0, 8)}`);
}

export function holdsAdapter(folder: string): boolean {
  return ["adapter_config.json", "adapter_model.safetensors"].every((file) => existsSync(join(folder, file)));
}

/** The folder of an adapter, which is named as `RUN`, as `RUN/impostor`, or by its path. */
export async function findAdapter({ env, database }: Context, adapter: string): Promise<string> {
  const [, name = "", part = "adapter"] = /^([^/]+)(?:\/(adapter|impostor))?$/.exec(adapter) ?? [];
  const run = await findTraining(database, name);
  if (run && run.status !== "done") throw new InputError(`the run ${quote(name)} has not finished.`);
  const places = run ? [join(folderOf(env, run), part)] : [resolve(adapter), resolve(adapter, "adapter")];
  const folder = places.find(holdsAdapter);
  if (folder) return folder;
  throw new InputError(
    run
      ? `the run ${quote(name)} has no such adapter in ${folderOf(env, run)}.`
      : `${quote(adapter)} is neither a training run nor a folder that holds an adapter.`,
  );
}

export async function foldersOf({ env }: Context, runs: Run[]): Promise<Belonging[]> {
  const folders = runs.filter(({ kind }) => kind === "training").map((run) => folderOf(env, run as Training));
  return folders.filter(existsSync).map((folder) => ({
    what: "its adapters and checkpoints, but for the copies that were written with --out",
    remove: () => rm(folder, { recursive: true }),
  }));
}
