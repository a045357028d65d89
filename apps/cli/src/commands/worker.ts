import { InputError } from "@ceteris/models";
import { work } from "@ceteris/worker";
import { interruption } from "../exit";
import { readSettings, withLab } from "../settings";

export async function runWorker(): Promise<void> {
  const env = await readSettings();
  const missing = ["DATABASE_URL", "REDIS_URL"].filter((name) => !env[name]);
  if (missing.length > 0)
    throw new InputError(`A worker shares studies through Postgres and Redis. Set ${missing.join(" and ")}.`);
  const signal = interruption();
  await withLab(
    env,
    async (lab) => {
      process.stdout.write("The worker is ready.\n");
      await work(lab, signal);
    },
    "info",
  );
}
