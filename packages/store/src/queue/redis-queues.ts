// With Redis any number of processes share a run, through BullMQ.
import { type JobsOptions, Queue } from "bullmq";
import { connectRedis } from "../redis/connect";
import { jobId, type Processor, type Queues, type RunJob, type RunWorker } from "./jobs";
import { type StartedWorker, startWorker } from "./redis-worker";

type RunQueue = Queue<RunJob, void>;

const JOBS_A_REQUEST = 1000;

function queueName(runId: string): string {
  return `run-${runId}`;
}

export async function redisQueues(redisUrl: string, onError: (error: Error) => void): Promise<Queues> {
  const { redis, guard } = await connectRedis(redisUrl);
  // A worker waits for Redis however long it is away.
  const forWorkers = redis.duplicate({ maxRetriesPerRequest: null }).on("error", () => {});
  const queues = new Map<string, RunQueue>();
  const workers = new Set<StartedWorker>();
  let closing: Promise<void> | undefined;

  function withQueue<T>(runId: string, work: (queue: RunQueue) => Promise<T>): Promise<T> {
    return guard(async () => {
      if (closing) throw new Error("The queues are closed.");
      let queue = queues.get(runId);
      if (!queue) {
        // Nobody reads the events, and BullMQ would keep ten thousand.
        queue = new Queue(queueName(runId), { connection: redis, streams: { events: { maxLen: 10 } } });
        queue.on("error", () => {});
        queues.set(runId, queue);
      }
      // A queue that failed to start would fail for good.
      await queue.waitUntilReady().catch((error: unknown): never => {
        queues.delete(runId);
        throw error;
      });
      return work(queue);
    });
  }

  return {
    async add(runId: string, jobs: readonly RunJob[]): Promise<void> {
      for (let at = 0; at < jobs.length; at += JOBS_A_REQUEST) {
        const some = jobs
          .slice(at, at + JOBS_A_REQUEST)
          .map((job) => ({ name: job.kind, data: job, opts: optionsOf(job) }));
        await withQueue(runId, (queue) => queue.addBulk(some));
      }
    },
    async work(runId: string, concurrency: number, processor: Processor): Promise<RunWorker> {
      // `clear` pauses the queue for a moment, and a kill just then would leave it so.
      await withQueue(runId, (queue) => queue.resume());
      const worker = await startWorker(forWorkers, queueName(runId), concurrency, processor, onError);
      workers.add(worker);
      if (closing) await worker.abandon();
      return {
        async close(): Promise<void> {
          await worker.close();
          workers.delete(worker);
        },
      };
    },
    size: (runId: string): Promise<number> =>
      withQueue(runId, (queue) => queue.getJobCountByTypes("waiting", "prioritized", "active")),
    clear: (runId: string): Promise<void> =>
      withQueue(runId, async (queue) => {
        await queue.obliterate({ force: true });
        await queue.getBackend().setQueueMeta(queue.metaValues);
      }),
    close(): Promise<void> {
      closing ??= (async (): Promise<void> => {
        await Promise.allSettled([...workers].map((worker) => worker.abandon()));
        await Promise.allSettled([...queues.values()].map((queue) => queue.close()));
        redis.disconnect();
        forWorkers.disconnect();
      })();
      return closing;
    },
  };
}

function optionsOf(job: RunJob): JobsOptions {
  // BullMQ takes jobs without a priority before any that has one.
  return {
    jobId: jobId(job),
    priority: job.kind === "baseline" ? 0 : 1,
    removeOnComplete: true,
    removeOnFail: true,
  };
}
