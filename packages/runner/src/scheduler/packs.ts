// Queueing a job can cost more than doing it, so the queue carries jobs in packs.
import { jobId, type Pack, type RunJob, type RunWorker } from "@ceteris/store";
import type { Context } from "../context";
import { turns } from "./turns";

const JOBS_A_PACK = 500;
/** Jobs start this many together, so that they load what they need in the same few statements. */
const JOBS_A_WAVE = 200;

export interface PackedQueue {
  /** Jobs that are added at the same moment share a pack. */
  add(jobs: readonly RunJob[]): Promise<void>;
  /** Starts jobs in their order, far enough ahead that `playing` of them are always ready. `process` must not throw. */
  work(playing: number, process: (job: RunJob) => Promise<void>): Promise<RunWorker>;
}

function packsOf(jobs: readonly RunJob[], size: number): (RunJob | Pack)[] {
  const packs: RunJob[][] = [];
  for (const job of jobs) {
    const last = packs.at(-1);
    if (last && last.length < size && last[0]?.kind === job.kind) last.push(job);
    else packs.push([job]);
  }
  return packs.map((pack) => (pack.length === 1 ? (pack[0] as RunJob) : { kind: "pack", jobs: pack }));
}

export function packedQueue({ queues, redis }: Context, runId: string): PackedQueue {
  // With Redis, workers share a run, and one that took a pack would leave the others idle.
  const size = redis ? 1 : JOBS_A_PACK;
  let next: { lists: (readonly RunJob[])[]; added: Promise<void> } | undefined;

  async function addSoon(lists: (readonly RunJob[])[]): Promise<void> {
    await new Promise(setImmediate);
    next = undefined;
    await queues.add(runId, packsOf(lists.flat(), size));
  }

  return {
    add(jobs): Promise<void> {
      const lists = next?.lists ?? [];
      lists.push(jobs);
      next ??= { lists, added: addSoon(lists) };
      return next.added;
    },
    work(playing, process): Promise<RunWorker> {
      const inTurn = turns(playing + 2 * JOBS_A_WAVE, JOBS_A_WAVE);
      const taken = new Set<string>();
      async function once(job: RunJob): Promise<void> {
        // The queue can't see that two packs hold one job, and running it twice at once would pay twice.
        const id = jobId(job);
        if (taken.has(id)) return;
        taken.add(id);
        await inTurn(() => process(job));
        taken.delete(id);
      }
      return queues.work(runId, playing, async (entry) => {
        await Promise.all((entry.kind === "pack" ? entry.jobs : [entry]).map(once));
      });
    },
  };
}
