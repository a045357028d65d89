import { setTimeout as sleep } from "node:timers/promises";
import { type Run, tallyRun } from "@ceteris/store/tables";
import type { Progress, Spend } from "../api/replies";
import type { Services } from "../api/route";
import { progressOf, spendOf } from "../views/progress";
import { pauseRun } from "./control";
import { runById } from "./lookup";

const LOOK_MS = 250;
const REPORT_MS = 1000;

export interface Following {
  onProgress?(progress: Progress, spend: Spend): void;
  /** Aborting pauses the run, once its calls in flight are stored. */
  signal?: AbortSignal;
}

/** Works on a run until it is no longer running. If another process holds it, this one watches, and takes over if that dies. */
export async function follow(services: Services, started: Run, { onProgress, signal }: Following): Promise<Run> {
  const { database, crew } = services;
  let reportedAt = Number.NEGATIVE_INFINITY;
  for (
    let run = started;
    run.status === "running" && !crew.unsavedPause(run.id);
    run = await runById(database, run.id)
  ) {
    if (signal?.aborted) {
      await pauseRun(services, run, "Interrupted.");
      break;
    }
    crew.join(run);
    if (onProgress && performance.now() - reportedAt >= REPORT_MS) {
      reportedAt = performance.now();
      onProgress(progressOf(run, await tallyRun(database, run.id), crew.activity(run.id)), spendOf(run));
    }
    await sleep(LOOK_MS);
  }
  await crew.settled(started.id);
  const run = await runById(database, started.id);
  const reason = crew.unsavedPause(run.id);
  return reason ? { ...run, status: "paused", reason } : run;
}
