import { nowhere, refuse } from "@ceteris/input";
import {
  haltRun,
  hasEnded,
  type Look,
  loadTasks,
  type Run,
  type RunSpec,
  recordLook,
  reopenForTasks,
  reopenRun,
  setBudget,
  tallyRun,
} from "@ceteris/store";
import type { Context, Services } from "../context";
import { kindOf } from "../features";
import type { Amendment } from "../run-kind";
import { runById } from "./lookup";
import { checkReady, checkResumable, whyOutdated } from "./readiness";
import { tryOut } from "./tryout";

export async function noteLook({ database }: Context, run: Run, cause: Look["cause"]): Promise<void> {
  const { gamesDone, replaysDone } = await tallyRun(database, run.id);
  await recordLook(database, run.id, {
    at: new Date().toISOString(),
    cause,
    size: run.spec.games ?? 0,
    games: gamesDone,
    replays: replaysDone,
  });
}

/** Sets a run that has ended going for its last tasks alone. It plays nothing more, so its age does not matter. */
async function takeUpTasks<Spec extends RunSpec>(context: Context, run: Run, spec: Spec): Promise<Run<Spec>> {
  await checkReady(context, { ...run, spec });
  await reopenForTasks(context.database, run.id, spec);
  return runById(context.database, run.id);
}

/** A run may have ended before its kind had such tasks. */
async function lacksLastTasks(context: Context, run: Run): Promise<boolean> {
  const last = (await kindOf(run).lastTasks?.(context, run)) ?? [];
  const stored = last.length > 0 ? await loadTasks(context.database, run.id) : [];
  return last.some(({ name }) => !stored.some((task) => task.name === name && task.status === "done"));
}

/** Sets a known run going under `spec`, unless it is done and nothing is left to do. */
export async function reopen<Spec extends RunSpec>(context: Context, run: Run, spec: Spec): Promise<Run<Spec>> {
  const { database } = context;
  const extended = (spec.games ?? 0) > (run.spec.games ?? 0);
  if (hasEnded(run) && !extended) {
    const { gamesFailed, replaysFailed, tasksFailed } = await tallyRun(database, run.id);
    if (gamesFailed + replaysFailed + tasksFailed === 0 || whyOutdated(run)) {
      if (run.status !== "done") return takeUpTasks(context, run, spec);
      // Its what-ifs and other tasks still spend from its budget.
      if (spec.budgetUsd !== run.spec.budgetUsd) await setBudget(database, run.id, spec.budgetUsd);
      return runById(database, run.id);
    }
  }
  checkResumable(run);
  await checkReady(context, { ...run, spec });
  if (hasEnded(run) && extended) await noteLook(context, run, "extended");
  await reopenRun(database, run.id, spec, run.status === "paused" ? await tryOut(context, run, spec) : undefined);
  return runById(database, run.id);
}

export async function resumeRun(context: Context, run: Run, amendment: Amendment): Promise<Run> {
  const { resume } = kindOf(run);
  if (resume) {
    const resumed = await resume(context, run, amendment);
    // Only a resume does this: launching a finished run again shows its result, and must cost nothing.
    const isShort = resumed.status === "done" && (await lacksLastTasks(context, resumed));
    return isShort ? takeUpTasks(context, resumed, resumed.spec) : resumed;
  }
  if (amendment.games !== undefined) refuse(nowhere, ["games"], "only a study can be extended.");
  // A follow-up that is given a budget has it to itself.
  const own = amendment.budgetUsd !== undefined && { sharesBudget: undefined };
  return reopen(context, run, { ...run.spec, ...amendment, ...own });
}

export async function pauseRun({ database, scheduler }: Services, run: Run, reason: string): Promise<void> {
  await haltRun(database, run.id, ["running"], "paused", reason);
  scheduler.interrupt(run.id);
}

/** A cancelled run shows what it has, so that counts as a look should it be resumed. */
export async function cancelRun(context: Context, run: Run): Promise<void> {
  if (run.status === "done" || run.status === "cancelled") return;
  await noteLook(context, run, "cancelled");
  await haltRun(context.database, run.id, ["running", "paused"], "cancelled", null);
}
