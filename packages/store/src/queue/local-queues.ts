// Without Redis one process holds a run, and the tables say what is left if it dies. So its queue is kept in memory.
import { jobId, type Processor, type Queues, type RunJob, type RunWorker } from "./jobs";

interface Queue {
  /** The jobs that wait, by id and in the order added. */
  baselines: Map<string, RunJob>;
  others: Map<string, RunJob>;
  active: Map<string, Promise<void>>;
  /** Has the queue's one worker start as many jobs as it has room for. */
  fill?(): void;
}

export function localQueues(): Queues {
  const queues = new Map<string, Queue>();
  let closed = false;

  function queueOf(runId: string): Queue {
    const queue = queues.get(runId) ?? { baselines: new Map(), others: new Map(), active: new Map() };
    queues.set(runId, queue);
    return queue;
  }

  return {
    async add(runId: string, jobs: readonly RunJob[]): Promise<void> {
      const queue = queueOf(runId);
      for (const job of jobs) {
        const id = jobId(job);
        if (!queue.active.has(id)) (job.kind === "baseline" ? queue.baselines : queue.others).set(id, job);
      }
      setImmediate(() => queue.fill?.());
    },
    async work(runId: string, concurrency: number, processor: Processor, wave = 1): Promise<RunWorker> {
      const queue = queueOf(runId);
      const { baselines, others, active } = queue;

      async function run(id: string, job: RunJob): Promise<void> {
        await processor(job).catch(() => {});
        active.delete(id);
        if (active.size + wave <= concurrency) queue.fill?.();
      }

      queue.fill = (): void => {
        for (const waiting of [baselines, others])
          for (const [id, job] of waiting) {
            if (closed || active.size >= concurrency) return;
            waiting.delete(id);
            active.set(id, run(id, job));
          }
      };
      queue.fill();
      return {
        async close(): Promise<void> {
          queue.fill = undefined;
          await Promise.all(active.values());
        },
      };
    },
    async size(runId: string): Promise<number> {
      const queue = queues.get(runId);
      return queue ? queue.baselines.size + queue.others.size + queue.active.size : 0;
    },
    async clear(runId: string): Promise<void> {
      const queue = queues.get(runId);
      queue?.baselines.clear();
      queue?.others.clear();
      queues.delete(runId);
    },
    async close(): Promise<void> {
      closed = true;
    },
  };
}
