import { createRedisBackend } from "bullmq";
import { connectRedis } from "../redis/connect";
import { type Broker, SHARED_LOCK_MS } from "./broker";

export async function openRedisBroker(redisUrl: string): Promise<Broker> {
  const { redis, guard } = await connectRedis(redisUrl);
  // A worker waits for Redis however long it is away.
  const consumer = redis.duplicate({ maxRetriesPerRequest: null }).on("error", () => {});
  return {
    backend: createRedisBackend as Broker["backend"],
    producer: redis,
    consumer,
    lockMs: SHARED_LOCK_MS,
    guard,
    tidy: async (): Promise<void> => {},
    async close(): Promise<void> {
      redis.disconnect();
      consumer.disconnect();
    },
  };
}
