import { setTimeout as sleep } from "node:timers/promises";
import type { Lab } from "@ceteris/lab";

const LOOK_MS = 1000;

/** Takes BullMQ jobs from every running run, until `signal` aborts. Closing the lab then ends the jobs in hand. */
export async function work(lab: Lab, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await lab.joinRuns();
    await sleep(LOOK_MS, undefined, { signal }).catch(() => {});
  }
}
