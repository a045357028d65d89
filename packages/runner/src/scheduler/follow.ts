import { setTimeout as sleep } from "node:timers/promises";
import { type Run, type RunSpec, tallyRun } from "@ceteris/store";
import type { Progress, Spend } from "../api/replies";
import type { Services } from "../context";
import { pauseRun } from "../runs/control";
import { runById } from "../runs/lookup";
import { progressOf, spendOf } from "../runs/progress";

const LOOK_MS = 250;
const REPORT_MS = 1000;
/** Counting a large run takes time from the run itself, so it is reported less often. */
const REPORT_MS_A_REPLAY = 0.1;
const LONGEST_REPORT_MS = 10_000;

export interface Following {
  onProgress?(progress: Progress, spend: Spend): void;
  /** Aborting pauses the run, once its calls in flight are stored. */
  signal?: AbortSignal;
}

/** Works on a run until it is no longer running. If another process holds it, this one watches, and takes over if that dies. */
export async function follow<Spec extends RunSpec>(
  services: Services,
  started: Run<Spec>,
  { onProgress, signal }: Following,
): Promise<Run<Spec>> {
  const { database, scheduler } = services;
  let reportAt = 0;
  for (
    let run = started;
    run.status === "running" && !scheduler.unsavedPause(run.id);
    run = await runById(database, run.id)
  ) {
    if (signal?.aborted) {
      await pauseRun(services, run, "Interrupted.");
      break;
    }
    scheduler.join(run);
    if (onProgress && performance.now() >= reportAt) {
      const tally = await tallyRun(database, run.id);
      reportAt =
        performance.now() + Math.min(LONGEST_REPORT_MS, Math.max(REPORT_MS, REPORT_MS_A_REPLAY * tally.replays));
      onProgress(progressOf(run, tally, scheduler.activity(run.id)), spendOf(run));
    }
    // While this process works on the run, its session watches the database, and ends when the run does.
    if (scheduler.activity(run.id))
      await Promise.race([scheduler.settled(run.id), sleep(REPORT_MS, null, { signal, ref: false }).catch(() => {})]);
    else await sleep(LOOK_MS);
  }
  await scheduler.settled(started.id);
  const run = await runById<Spec>(database, started.id);
  const reason = scheduler.unsavedPause(run.id);
  return reason ? { ...run, status: "paused", reason } : run;
}
