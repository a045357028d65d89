import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Environment, InputError } from "@ceteris/models";
import type { Database } from "@ceteris/store";
import { findRun, type RunOf } from "@ceteris/store/tables";
import { quote } from "@ceteris/study";
import { type Context, homeOf } from "../context";
import { NotFoundError } from "../errors";

export type Training = RunOf<"training">;

/** The colon keeps a training run's name apart from any study's. */
export const runNameOf = (name: string): string => `training:${name}`;

export async function findTraining(database: Database, name: string): Promise<Training | null> {
  return (await findRun(database, { name: runNameOf(name) })) as Training | null;
}

export async function trainingNamed(database: Database, name: string): Promise<Training> {
  const run = await findTraining(database, name);
  if (!run) throw new NotFoundError(`There is no training run named ${quote(name)}.`);
  return run;
}

/** The one place that a run writes to. The id keeps it from the checkpoint of a namesake in another database. */
export function folderOf(env: Environment, { id, spec }: Training): string {
  return resolve(homeOf(env), "training", `${spec.recipe.name}-${id.slice(0, 8)}`);
}

export function holdsAdapter(folder: string): boolean {
  return ["adapter_config.json", "adapter_model.safetensors"].every((file) => existsSync(join(folder, file)));
}

/** The folder of an adapter, which is named as `RUN`, as `RUN/impostor`, or by its path. */
export async function findAdapter(
  { env, database }: Pick<Context, "env" | "database">,
  adapter: string,
): Promise<string> {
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
