import { setTimeout as sleep } from "node:timers/promises";
import { PauseError, type SharedSlots, StoppedError } from "@ceteris/models";
import { connectRedis } from "./connect";
import { Holder } from "./holder";
import { type HolderState, SYNC_SCRIPT, WAKE_CHANNEL } from "./sync-script";

/** The limits that hold across workers. */
export interface SharedLimits {
  slots: SharedSlots;
  /** Throws unless Redis answers within a few seconds. */
  ping(): Promise<void>;
  close(): Promise<void>;
}

export async function openRedis(redisUrl: string, patienceMs?: number): Promise<SharedLimits> {
  const { redis, guard } = await connectRedis(redisUrl, patienceMs);
  redis.defineCommand("syncHolder", { numberOfKeys: 1, lua: SYNC_SCRIPT });
  const scripts = redis as unknown as { syncHolder(key: string, state: string): Promise<number> };
  const busy = new Map<string, Holder>();
  const providers = new Map<string, Holder>();
  // A wake-up that is missed only delays its holder until the next heartbeat.
  const listener = redis.duplicate().on("error", () => {});
  listener.on("message", (_: string, id: string) => busy.get(id)?.wake());
  await listener.subscribe(WAKE_CHANNEL);

  function holderOf(provider: string): Holder {
    const sync = (state: HolderState): Promise<number> =>
      guard(() => scripts.syncHolder(`ceteris:slots:${provider}`, JSON.stringify(state)));
    return new Holder({ sync, busy });
  }

  function acquire(provider: string, limit: number, signal: AbortSignal, rank = 0): Promise<() => void> {
    const holder = providers.get(provider) ?? holderOf(provider);
    providers.set(provider, holder);
    return holder.take(Math.min(limit, Number.MAX_SAFE_INTEGER), signal, rank);
  }

  return {
    slots: { acquire },
    async ping(): Promise<void> {
      const answer = await Promise.race([guard(() => redis.ping()), sleep(3000, null, { ref: false })]);
      if (answer === null) throw new PauseError("outage", "Redis does not answer.");
    },
    async close(): Promise<void> {
      const reason = new StoppedError("The connection to Redis was closed.");
      const farewells = Promise.allSettled([...busy.values()].map((holder) => holder.close(reason)));
      await Promise.race([farewells, sleep(500, null, { ref: false })]);
      redis.disconnect();
      listener.disconnect();
    },
  };
}
