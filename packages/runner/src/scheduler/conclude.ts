import { nounsOf } from "@ceteris/experiment";
import { PauseError } from "@ceteris/models";
import { addTasks, countUnanswerable, finishRun, type Run, tallyRun } from "@ceteris/store";
import type { Context } from "../context";
import { kindOf } from "../features";

/** Beyond this share of failed games or replays, what is left would be a biased sample. */
const TOLERATED_FAILURES = 0.05;

async function checkFailures({ database }: Context, run: Run): Promise<void> {
  const tally = await tallyRun(database, run.id);
  const { gamesFailed, replaysFailed, replays, tasksFailed, tasks, error } = tally;
  // To pause for a prompt that is never answered would be to pause at every resume. Verdicts allow for such losses.
  const excused = await countUnanswerable(database, run.id);
  if (
    gamesFailed - excused.games > TOLERATED_FAILURES * (run.spec.games ?? 0) ||
    replaysFailed - excused.replays > TOLERATED_FAILURES * replays
  ) {
    throw new PauseError(
      "refused",
      `${gamesFailed} ${nounsOf(run.spec).item}s and ${replaysFailed} replays kept failing. Resuming tries them again. One said: ${error}`,
    );
  }
  if (tasksFailed - excused.tasks > TOLERATED_FAILURES * tasks)
    throw new PauseError("refused", `${tasksFailed} tasks kept failing. Resuming tries them again. One said: ${error}`);
}

async function finish(context: Context, run: Run): Promise<void> {
  const { database, log } = context;
  const effects = (await kindOf(run).conclude?.(context, run)) ?? [];
  if (!(await finishRun(database, run, effects))) return;
  log.info({ run: run.name, calls: run.calls }, "run finished");
  // A snapshot copies the whole database, which is too much for a side run that cost nothing.
  if (run.plan === null && run.simulated) return;
  await database
    .snapshot()
    .catch((cause: Error) => log.warn({ run: run.name, error: cause.message }, "the snapshot failed"));
}

/** Ends a run that has no job left, unless it now gets its last tasks. */
export async function conclude(context: Context, run: Run): Promise<"ended" | "goes on"> {
  await checkFailures(context, run);
  const last = await kindOf(run).lastTasks?.(context, run);
  if (last && (await addTasks(context.database, run.id, last))) return "goes on";
  await finish(context, run);
  return "ended";
}
