// BullMQ and ioredis take a third of a second to load, which a command with no Redis need not wait for.
import type { Queues } from "./queue/jobs";
import { localQueues } from "./queue/local-queues";
import type { SharedLimits } from "./redis/open";

/** `onError` is for the log: a fault, such as a lost connection or lock, that a worker carries on from. */
export async function openQueues(redisUrl?: string, onError: (error: Error) => void = () => {}): Promise<Queues> {
  return redisUrl ? (await import("./queue/redis-queues")).redisQueues(redisUrl, onError) : localQueues();
}

export async function openRedis(url: string, patienceMs?: number): Promise<SharedLimits> {
  return (await import("./redis/open")).openRedis(url, patienceMs);
}
