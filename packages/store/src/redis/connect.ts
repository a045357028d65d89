import { InputError } from "@ceteris/input";
import { PauseError } from "@ceteris/models";
import { Redis } from "ioredis";
import { reasonOf } from "../database/faults";
import { PATIENCE_MS } from "../database/retrying";
import { describeServer } from "../database/server-url";

const RECONNECT_MS = 250;

export interface RedisLink {
  redis: Redis;
  /** Reports a lasting loss of Redis as a pause. */
  guard<T>(work: () => Promise<T>): Promise<T>;
}

/** A first connection that fails is reported at once. After that, commands wait out a restart. */
export async function connectRedis(redisUrl: string, patienceMs: number = PATIENCE_MS): Promise<RedisLink> {
  const place = describeServer("REDIS_URL", redisUrl, ["redis:", "rediss:"]);
  const redis = new Redis(redisUrl, {
    lazyConnect: true,
    retryStrategy: () => RECONNECT_MS,
    maxRetriesPerRequest: Math.ceil(patienceMs / RECONNECT_MS),
    keepAlive: 10_000,
    disconnectTimeout: 100,
  });
  let fault: unknown;
  redis.on("error", (error: Error) => {
    fault ??= error;
  });
  // Something that isn't Redis may accept the connection and then say nothing.
  const silence = setTimeout(() => {
    fault ??= new Error("it did not answer");
    redis.disconnect();
  }, 10_000);
  try {
    await redis.connect();
    await redis.ping();
    if (fault) throw fault;
  } catch (error) {
    redis.disconnect();
    throw new InputError(`Can't connect to REDIS_URL (${place}): ${reasonOf(fault ?? error)}.`);
  } finally {
    clearTimeout(silence);
  }
  const guard = <T>(work: () => Promise<T>): Promise<T> =>
    work().catch((error: unknown): never => {
      if (!(error instanceof Error) || error.name !== "MaxRetriesPerRequestError") throw error;
      throw new PauseError("outage", `Redis (${place}) can't be reached.`);
    });
  return { redis, guard };
}
