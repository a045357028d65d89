import { setTimeout as sleep } from "node:timers/promises";
import { type Job, WaitingError, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { jobId, type Processor, type RunJob, type RunWorker } from "./jobs";

/** How long a job stays with a worker that has gone silent. */
const LOCK_MS = 6000;
/** How long a closing worker gives Redis to record the jobs that have just ended. */
const FAREWELL_MS = 5000;

export interface StartedWorker extends RunWorker {
  /** Closes without waiting for active jobs. */
  abandon(): Promise<void>;
}

export async function startWorker(
  connection: Redis,
  queue: string,
  concurrency: number,
  processor: Processor,
  onError: (error: Error) => void,
): Promise<StartedWorker> {
  const running = new Map<string, Promise<void>>();
  const abandoned = new AbortController();
  let closing: Promise<void> | undefined;

  async function run(job: Job<RunJob>, token?: string): Promise<void> {
    // BullMQ fetches jobs ahead of starting them.
    if (closing || abandoned.signal.aborted) {
      await job.moveToWait(token);
      throw new WaitingError();
    }
    // A job comes back while still running here if its lock lapsed or Redis was wiped. Twice would pay twice.
    const id = jobId(job.data);
    if (!running.has(id)) {
      const ended = (async (): Promise<void> => processor(job.data))().catch(() => {});
      running.set(
        id,
        ended.finally(() => running.delete(id)),
      );
    }
    await running.get(id);
  }

  const worker = new Worker(queue, run, {
    connection,
    concurrency,
    lockDuration: LOCK_MS,
    lockRenewTime: LOCK_MS / 3,
    stalledInterval: LOCK_MS / 6,
    maxStalledCount: 1_000_000,
    runRetryDelay: 250,
    drainDelay: 2,
  });
  worker.on("error", (error: Error) => abandoned.signal.aborted || onError(error));

  async function abandon(): Promise<void> {
    abandoned.abort();
    const closed = worker.close(true);
    // A forced close leaves the wait for a job, and its timer, running.
    await worker.getBackend().disconnectBlocking(false);
    await closed;
  }

  async function drain(): Promise<void> {
    const paused = worker.pause().catch(() => {});
    await Promise.all(running.values());
    await Promise.race([paused, sleep(FAREWELL_MS, undefined, { signal: abandoned.signal }).catch(() => {})]);
    await abandon();
  }

  await worker.waitUntilReady().catch(async (error: unknown): Promise<never> => {
    await abandon();
    throw error;
  });
  return {
    abandon,
    close(): Promise<void> {
      closing ??= drain();
      return closing;
    },
  };
}
