// The main thread serves every request and every model's reply, so nothing long may run on it.

import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type Packed, pack, unpack } from "@ceteris/input";
import { PauseError } from "@ceteris/models";
import Tinypool from "tinypool";
import { ROOT } from "./installation";
import { turns } from "./scheduler/turns";

/** More than there are cores, so that a short task need not wait for long ones. */
const MOST_THREADS = availableParallelism() + 2;
/** A table of fewer rows is analysed in less time than a thread takes to start. */
const MANY_ROWS = 5000;
/** A new thread takes about this long to get ready, so a task that nobody awaits any more has as long to finish. */
const GRACE_MS = 1000;
const THREAD_ENDED = "Terminating worker thread";

/** Idle threads don't keep the process alive. */
let pool: Tinypool | undefined;
let underWay = 0;
/** Tasks wait here and not in the pool, which starts no thread for its queue when it has ended one. */
const inTurn = turns(MOST_THREADS);

const computations = new Map<string, (...args: never) => unknown>();

/** What a thread does with a request. */
export function compute({ name, args }: { name: string; args: never }): Promise<Packed<unknown>> {
  return pack(() => Reflect.apply(computations.get(name) as () => unknown, undefined, args));
}

function openPool(): Tinypool {
  return new Tinypool({
    // A thread would take on the flags of a script that calls `runStudy`, and refuses some, such as --input-type.
    execArgv: [],
    filename: join(ROOT, "dist", "lab-thread.js"),
    minThreads: 1,
    maxThreads: MOST_THREADS,
    // Otherwise a thread would end, and another start, between two tasks of one run or two changes to a form.
    idleTimeout: 60_000,
    // Nearly all that a simulated replay makes dies with it, and need never be copied to the old generation.
    resourceLimits: { maxYoungGenerationSizeMb: 96 },
  });
}

async function inThread(name: string, args: unknown[], signal?: AbortSignal): Promise<unknown> {
  pool ??= openPool();
  const own = pool;
  const overdue = new AbortController();
  let grace: NodeJS.Timeout | undefined;
  const giveUp = (): void => {
    grace = setTimeout(() => overdue.abort(), GRACE_MS);
  };
  const refuseIfStopped = (): void => {
    if (signal?.aborted || own !== pool) throw new PauseError("outage", "The computation was stopped.");
  };

  async function run(): Promise<Packed<unknown>> {
    refuseIfStopped();
    return own
      .run({ name, args }, { signal: overdue.signal })
      .finally(refuseIfStopped)
      .catch((error: Error): Promise<Packed<unknown>> => {
        // The pool may hand a task to a thread that it is ending for another task's sake. Tasks are pure, so it runs again.
        if (error.message === THREAD_ENDED) return run();
        throw error;
      });
  }

  signal?.addEventListener("abort", giveUp);
  underWay += 1;
  try {
    return unpack(await inTurn(run));
  } finally {
    underWay -= 1;
    signal?.removeEventListener("abort", giveUp);
    clearTimeout(grace);
  }
}

export interface Threaded<Args, Result> {
  /** `signal` ends it within a second, as when the client that asked for it has gone. */
  inThread(args: Args, signal?: AbortSignal): Promise<Result>;
  /** For one whose time goes by the number of rows in a table. */
  overRows(rows: number, args: Args): Promise<Result>;
}

/** Names a computation that can take seconds or minutes. It is pure, and what it takes and gives is plain data. */
export function threaded<Args extends unknown[], Result>(
  name: string,
  work: (...args: Args) => Result | Promise<Result>,
): Threaded<Args, Result> {
  computations.set(name, work);
  const far = (args: Args, signal?: AbortSignal): Promise<Result> => inThread(name, args, signal) as Promise<Result>;
  return { inThread: far, overRows: async (rows, args) => (rows < MANY_ROWS ? work(...args) : far(args)) };
}

/** Ends every task, so that the process can exit. Idle threads are no obstacle to that, and are kept. */
export async function stopThreads(): Promise<void> {
  if (underWay === 0) return;
  const stopped = pool;
  pool = undefined;
  await stopped?.destroy();
}
