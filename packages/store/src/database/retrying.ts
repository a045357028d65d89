import { setTimeout as sleep } from "node:timers/promises";
import { PauseError } from "@ceteris/models";
import { isDiskFull, isPassing, reasonOf } from "./faults";

/** How long a lost server is waited for before a run pauses. */
export const PATIENCE_MS = 60_000;

export function diskFullError(place: string): PauseError {
  return new PauseError(
    "outage",
    `The disk that holds the database (${place}) is full. What was stored is safe: free some space, then resume.`,
  );
}

export type Retry = <T>(work: () => Promise<T>) => Promise<T>;

/** Repeats work through a lost connection. `place` names the database, and `stop` ends the waiting. */
export function retrying(place: string, patienceMs: number, stop: AbortSignal): Retry {
  return async <T>(work: () => Promise<T>): Promise<T> => {
    let deadline: number | undefined;
    for (let wait = 20; ; wait = Math.min(wait * 2, 1000)) {
      try {
        return await work();
      } catch (error) {
        if (isDiskFull(error)) throw diskFullError(place);
        if (!isPassing(error) || stop.aborted) throw error;
        deadline ??= performance.now() + patienceMs;
        if (performance.now() > deadline) {
          throw new PauseError("outage", `The database (${place}) can't be reached: ${reasonOf(error)}.`);
        }
        await sleep(wait * (0.5 + Math.random()), undefined, { signal: stop }).catch(() => {});
        if (stop.aborted) throw error;
      }
    }
  };
}
