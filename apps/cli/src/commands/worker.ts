import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "@ceteris/input";
import { type Lab, labOf } from "@ceteris/lab";
import { interruption, readSettings, withServices } from "@ceteris/terminal";

const LOOK_MS = 1000;

/** Takes BullMQ jobs from every running run, until `signal` aborts. Closing the lab then ends the jobs in hand. */
export async function work(lab: Lab, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await lab.joinRuns();
    await sleep(LOOK_MS, undefined, { signal }).catch(() => {});
  }
}

export async function runWorker(): Promise<void> {
  const env = await readSettings();
  const missing = ["DATABASE_URL", "REDIS_URL"].filter((name) => !env[name]);
  if (missing.length > 0)
    throw new InputError(`A worker shares studies through Postgres and Redis. Set ${missing.join(" and ")}.`);
  const signal = interruption();
  await withServices(
    async (services) => {
      process.stdout.write("The worker is ready.\n");
      await work(labOf(services), signal);
    },
    env,
    "info",
  );
}
