// BullMQ and ioredis take a third of a second to load, which a command that opens no database need not wait for.
import type { Queues } from "./queue/jobs";
import type { QueueOptions } from "./queue/queues";
import type { SharedLimits } from "./redis/open";

export async function openQueues(options: QueueOptions): Promise<Queues> {
  return (await import("./queue/queues")).openQueues(options);
}

export async function openRedis(url: string, patienceMs?: number): Promise<SharedLimits> {
  return (await import("./redis/open")).openRedis(url, patienceMs);
}
