import { errorCode } from "@ceteris/input";
import { haltRun } from "@ceteris/store";
import type { Context, Scheduler } from "../context";
import { runById } from "../runs/lookup";
import { obstacleTo, whyStuck } from "../runs/readiness";
import { startSession, type Working } from "./session";

export function createScheduler(context: Context): Scheduler {
  const { database, env, log } = context;
  const stopping = new AbortController();
  const serving = new Map<string, Promise<void>>();
  const sessions = new Map<string, Working>();
  const unsavedPauses = new Map<string, string>();
  const passedOver = new Set<string>();

  async function pause(runId: string, reason: string): Promise<void> {
    // Until it is stored the run looks runnable, and joining it again would pay for calls that can't be kept.
    unsavedPauses.set(runId, reason);
    await haltRun(database, runId, ["running"], "paused", reason);
    unsavedPauses.delete(runId);
  }

  async function serve(runId: string): Promise<void> {
    const unsaved = unsavedPauses.get(runId);
    if (unsaved) return pause(runId, unsaved);
    // Only Redis can hold a limit and a budget across processes. Without it, one process at a time works on a run.
    const release = context.redis ? undefined : await database.claim(`run-${runId}`);
    if (release === null) return;
    try {
      const run = await runById(database, runId);
      if (run.status !== "running" || stopping.signal.aborted) return;
      const outdated = whyStuck(run);
      if (outdated) return await pause(runId, outdated);
      log.info({ run: run.name }, "working on run");
      const session = startSession(context, run, stopping.signal);
      sessions.set(runId, session);
      await session.ended;
    } catch (error) {
      const { message, stack } = error as Error;
      if (errorCode(error) === "paused") log.info({ runId, reason: message }, "run paused");
      else log.error({ runId, error: stack }, "run stopped by an error");
      await pause(runId, message);
    } finally {
      sessions.delete(runId);
      await release?.();
    }
  }

  return {
    join(run): void {
      if (run.status !== "running" || serving.has(run.id) || stopping.signal.aborted) return;
      // Another process may have the keys, but none of this version can work on an outdated run, so `serve` pauses it.
      const obstacle = !whyStuck(run) && obstacleTo(run, env);
      if (obstacle) {
        if (!passedOver.has(run.id))
          log.warn({ run: run.name, reason: obstacle }, "this process can't work on the run");
        passedOver.add(run.id);
        return;
      }
      const served = serve(run.id).catch((error: Error) =>
        log.error({ run: run.name, error: error.message }, "the run's state can't be stored"),
      );
      serving.set(
        run.id,
        served.finally(() => serving.delete(run.id)),
      );
    },
    interrupt: (runId) => sessions.get(runId)?.interrupt(),
    settled: async (runId) => serving.get(runId),
    activity: (runId) => sessions.get(runId)?.models.activity() ?? null,
    unsavedPause: (runId) => unsavedPauses.get(runId),
    async stop(): Promise<void> {
      stopping.abort();
      await Promise.all(serving.values());
    },
  };
}
