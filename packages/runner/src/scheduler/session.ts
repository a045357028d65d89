import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { errorCode } from "@ceteris/input";
import type { ModelSession } from "@ceteris/models";
import { findTask, jobId, type Run, type RunJob, recordFailure, UNANSWERABLE, unfinishedJobs } from "@ceteris/store";
import type { Context } from "../context";
import { kindOf } from "../features";
import { ensureGames } from "../games/baseline";
import { runById } from "../runs/lookup";
import { askersOf, openModels } from "../runs/model-session";
import { conclude } from "./conclude";
import { turns } from "./turns";

const WATCH_MS = 400;
/** Jobs start this many together, ahead of their turn, so that they load what they need in the same few statements. */
const JOBS_A_WAVE = 200;

/**
 * Spare jobs wait at their last steps, and fill the provider as the run ends. The higher the limit, the more of a run
 * is its end. At a low limit, more than two jobs a slot would only crowd a local server's cache.
 */
function openJobs(concurrency: number): number {
  return Math.min(1500, concurrency * Math.max(2, Math.floor(concurrency / 32)));
}

/** A session as the scheduler sees it. */
export interface Working {
  models: ModelSession;
  /** Resolves when the run ends, is changed or `signal` aborts; rejects with what paused it. No call is then in flight. */
  ended: Promise<void>;
  /** Ends it as a pause does, even if the run is resumed before the session next looks. */
  interrupt(): void;
}

export function startSession(context: Context, run: Run, signal: AbortSignal): Working {
  const { database, queues, log } = context;
  const resumed = new AbortController();
  const models = openModels(context, run, signal, resumed.signal);
  const ending = new AbortController();
  const enqueue = (jobs: RunJob[]): Promise<void> => queues.add(run.id, jobs);
  const playing = openJobs(run.spec.concurrency);
  const performers = kindOf(run).perform?.({
    context,
    run,
    models,
    askerFor: askersOf(context, run, models, false),
    inTurn: turns(playing),
    enqueue: (ids) => enqueue(ids.map((replayId) => ({ kind: "replay", runId: run.id, replayId }))),
    signal: ending.signal,
  });
  let fault: unknown;
  let active = 0;
  let interrupted = false;
  let wake = (): void => {};

  async function perform(job: RunJob): Promise<void> {
    if (job.kind === "replay") return performers?.replay?.(job.replayId);
    if (job.kind === "baseline") return performers?.baseline?.(job.number);
    const task = await findTask(database, run.id, job.number);
    if (task?.status === "waiting") await performers?.task?.(task);
  }

  async function attempt(job: RunJob): Promise<void> {
    try {
      await perform(job);
    } catch (error) {
      if (errorCode(error) === "stopped") return;
      if (errorCode(error) === "paused") throw error;
      const message = error instanceof Error ? error.message : String(error);
      log.warn({ run: run.name, job, error: message }, "job failed");
      const isUnanswerable = error instanceof Error && "unanswerable" in error;
      await recordFailure(database, job, isUnanswerable ? `${UNANSWERABLE} ${message}` : message);
    }
  }

  /** A wiped Redis hands out a job that another worker is still running, and both would pay for its calls. */
  async function attemptAlone(job: RunJob): Promise<boolean> {
    const release = context.redis ? await database.claim(`${run.id}/${jobId(job)}`) : undefined;
    if (release === null) return false;
    await attempt(job).finally(release);
    return true;
  }

  async function process(job: RunJob): Promise<void> {
    // The job is still in the tables for the next session.
    if (fault || ending.signal.aborted) return;
    active += 1;
    const attempted = await attemptAlone(job).catch((error: unknown) => {
      fault ??= error;
    });
    active -= 1;
    if (fault || (attempted && active === 0)) wake();
  }

  function nap(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, WATCH_MS);
      wake = (): void => {
        clearTimeout(timer);
        setTimeout(resolve, fault ? 0 : 20);
      };
    });
  }

  /** The tables are the truth: whenever the queue runs dry, it is filled with what they say is left. */
  async function watch(): Promise<void> {
    while (!signal.aborted && !fault && !interrupted) {
      const now = await runById(database, run.id);
      if (now.status !== "running" || !isDeepStrictEqual(now.spec, run.spec)) return;
      if (active === 0 && (await queues.size(run.id)) === 0) {
        const left = await unfinishedJobs(database, run.id);
        if (left.length > 0) await enqueue(left);
        else if ((await conclude(context, now)) === "ended") return;
        else await enqueue(await unfinishedJobs(database, run.id));
      }
      await nap();
    }
  }

  /** A paused run waits for the replies that it has paid for. Once it is resumed, it waits for none that is overdue. */
  async function watchForResume(closed: Promise<void>): Promise<void> {
    const isClosed = (): Promise<boolean> =>
      Promise.race([closed.then(() => true), sleep(WATCH_MS, false, { ref: false })]);
    while (!fault && !signal.aborted && !(await isClosed()))
      if ((await runById(database, run.id)).status === "running") return resumed.abort();
  }

  async function work(): Promise<void> {
    await ensureGames(database, run);
    await enqueue(await unfinishedJobs(database, run.id));
    // With Redis, workers share a run, and one that took jobs ahead would leave the others idle.
    const ahead = context.redis ? 0 : 2 * JOBS_A_WAVE;
    const worker = await queues.work(run.id, playing + ahead, process, JOBS_A_WAVE);
    try {
      await watch();
    } finally {
      const closed = worker.close();
      models.close();
      ending.abort();
      await watchForResume(closed).finally(() => closed);
      if (!context.redis) await queues.clear(run.id);
    }
    if (fault) throw fault;
    // The jobs that this worker gave up are for the others to take.
    if (context.redis && signal.aborted) await enqueue(await unfinishedJobs(database, run.id));
  }

  function interrupt(): void {
    interrupted = true;
    wake();
  }

  return { models, interrupt, ended: work().finally(() => models.close()) };
}
