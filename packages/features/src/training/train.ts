import { dirname } from "node:path";
import type { CallEstimate } from "@ceteris/experiment";
import { errorCode } from "@ceteris/input";
import { PauseError } from "@ceteris/models";
import { type Context, estimateTasks, type PerformTask, type RunKind, type RunSession } from "@ceteris/runner";
import { type StoredTask, saveTask, tallyRun } from "@ceteris/store";
import { converse } from "./conversation";
import { dropEntriesAfter, type Entries, saveEntry } from "./entries";
import { folderOf, runNameOf, type Training, type TrainingSpec } from "./folders";
import type { Outcome } from "./method";
import { checkRecipe } from "./recipe";
import { trainingMethodOf } from "./training-methods";

/** It picks up from the run's last checkpoint. */
async function train(session: RunSession<TrainingSpec>): Promise<Outcome> {
  const { context, run, signal } = session;
  const { env, database, log } = context;
  const { recipe, adapters } = run.spec;
  const activity = (text: string): Promise<void> => saveEntry(database, run.id, "activity", 0, { text });
  const { requests, conclude } = trainingMethodOf(recipe).open(recipe, { ...session, activity });
  const reports = {
    activity: ({ text }: { text: string }) => activity(text),
    resumed: ({ step }: { step: number }) => dropEntriesAfter(database, run.id, step),
    metrics: ({ step, values }: { step: number; values: Entries["metrics"] }) =>
      saveEntry(database, run.id, "metrics", step, values),
    sample: ({ step, sample }: { step: number; sample: Entries["sample"] }) =>
      saveEntry(database, run.id, "sample", step, sample),
  };
  try {
    await activity("Starting the trainer");
    const job = { recipe, adapters, folder: folderOf(env, run) };
    const onErrors = (text: string): void => log.debug({ run: run.name, text }, "the trainer wrote");
    return await conclude(await converse<never>(env, "train", job, { ...reports, ...requests }, signal, onErrors));
  } catch (error) {
    if (["stopped", "paused"].includes(errorCode(error) as string)) throw error;
    const { message } = error as Error;
    if (errorCode(error) === "bad_input")
      await saveEntry(database, run.id, "activity", 0, { text: message, refused: true });
    // Loading a model again to meet the same fault would only put off the message.
    throw new PauseError("refused", message);
  }
}

/** A run's first task is the training itself. While other tasks are left it is passed over, and so queued again. */
async function performTraining(session: RunSession<TrainingSpec>, task: StoredTask): Promise<void> {
  const { run } = session;
  const { database } = session.context;
  const { recipe } = run.spec;
  const { dataJobs } = trainingMethodOf(recipe);
  if (dataJobs && task.number > 1) {
    const asker = session.askerFor(task.name);
    return saveTask(database, run.id, task.number, await dataJobs.perform(recipe, task, asker));
  }
  const { tasks, tasksDone, tasksFailed, error } = await tallyRun(database, run.id);
  if (tasksDone + tasksFailed < tasks - 1)
    return saveEntry(database, run.id, "activity", 0, { text: "Playing the games to train on" });
  if (tasksFailed > 0)
    throw new PauseError("refused", `${tasksFailed} games kept failing. Resuming tries them again. One said: ${error}`);
  await saveTask(database, run.id, task.number, await train(session));
}

/** Counts the games that are played to train on. What is asked about the trainer's own words can't be known before. */
export function estimateTraining(context: Context, { spec }: Pick<Training, "spec">): Promise<CallEstimate> {
  const { recipe } = spec;
  const { dataJobs } = trainingMethodOf(recipe);
  const perform: PerformTask<TrainingSpec> = async (_, __, task, asker) => dataJobs?.perform(recipe, task, asker);
  return estimateTasks(context, { parentId: null, spec }, dataJobs?.tasks(recipe) ?? [], perform);
}

export const TRAINING: RunKind<TrainingSpec> = {
  name: "training",
  noun: "training run",
  page: ({ spec }) => `/training/${spec.recipe.name}`,
  perform: (session) => ({ task: (task) => performTraining(session, task) }),
  estimate: estimateTraining,
  needs: ({ spec: { recipe, adapters } }, other, { env }) =>
    other.kind === TRAINING.name &&
    (Object.values(adapters).some((folder) => dirname(folder) === folderOf(env, other as Training)) ||
      (recipe.method === "refiner" && runNameOf(recipe.collect.from ?? "") === other.name)),
  // A refiner's training ends by putting its held-out candidates through the gate.
  usesGate: ({ recipe }) => recipe.method === "refiner",
  readSpec: (stored) => ({ ...stored, recipe: checkRecipe(stored.recipe) }),
  renamed: (spec, name) => ({ ...spec, recipe: { ...spec.recipe, name } }),
};
