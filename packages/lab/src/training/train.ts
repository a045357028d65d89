import { errorCode, PauseError, type RunLine } from "@ceteris/models";
import { type StoredTask, saveTask, tallyRun } from "@ceteris/store/tables";
import { dropEntriesAfter, type Entries, saveEntry } from "@ceteris/store/training";
import type { Outcome, Recipe } from "@ceteris/study/training";
import type { Context } from "../context";
import { COACHES, type Coach } from "./coaches";
import { converse } from "./conversation";
import { folderOf, type Training } from "./folders";

/** It picks up from the run's last checkpoint. */
async function train(context: Context, run: Training, line: RunLine, signal: AbortSignal): Promise<Outcome> {
  const { env, database, journals, log } = context;
  const { recipe, adapters } = run.spec;
  const activity = (text: string): Promise<void> => saveEntry(database, run.id, "activity", 0, { text });
  const { requests, conclude } = (COACHES[recipe.method] as Coach<Recipe>).open(recipe, {
    context,
    runId: run.id,
    asker: async (branch) => line.asker({ branch, journal: await journals.open(run.id, branch), urgent: false }),
    activity,
    signal,
  });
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

/** A run's first task is the training itself. While there is groundwork left it is passed over, and so queued again. */
export async function performTraining(
  context: Context,
  run: Training,
  task: StoredTask,
  line: RunLine,
  signal: AbortSignal,
): Promise<void> {
  const { database, journals } = context;
  const { recipe } = run.spec;
  const { groundwork } = COACHES[recipe.method] as Coach<Recipe>;
  if (groundwork && task.number > 1) {
    const asker = line.asker({ branch: task.name, journal: await journals.open(run.id, task.name), urgent: false });
    return saveTask(database, run.id, task.number, await groundwork.perform(recipe, task, asker));
  }
  const { tasks, tasksDone, tasksFailed, error } = await tallyRun(database, run.id);
  if (tasksDone + tasksFailed < tasks - 1)
    return saveEntry(database, run.id, "activity", 0, { text: "Playing the games to train on" });
  if (tasksFailed > 0)
    throw new PauseError("refused", `${tasksFailed} games kept failing. Resuming tries them again. One said: ${error}`);
  await saveTask(database, run.id, task.number, await train(context, run, line, signal));
}
