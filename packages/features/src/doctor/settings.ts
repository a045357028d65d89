import { createGateway, type Environment } from "@ceteris/models";
import pino from "pino";
import { attempt, type Check } from "./check";

/** `more` are the caller's own checks, each of which throws what is wrong. */
export async function checkSettings(env: Environment, more: readonly (() => unknown)[]): Promise<Check[]> {
  const levels = [...Object.keys(pino.levels.values), "silent"];
  const looks = [
    ...more,
    (): Promise<void> => createGateway({ env }).close(),
    (): void => {
      if (env.CETERIS_LOG && !levels.includes(env.CETERIS_LOG))
        throw new Error(`CETERIS_LOG must be one of ${levels.join(", ")}.`);
    },
    (): void => {
      if (env.REDIS_URL && !env.DATABASE_URL)
        throw new Error("REDIS_URL is set without DATABASE_URL. Set both or neither.");
    },
  ];
  const checks = await Promise.all(
    looks.map((look) =>
      attempt("settings", "Correct it in the environment or in .env.", async () => {
        await look();
        return "All valid.";
      }),
    ),
  );
  const faults = checks.filter(({ status }) => status === "fault");
  return faults.length > 0 ? faults : checks.slice(0, 1);
}
