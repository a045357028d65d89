import { setTimeout as sleep } from "node:timers/promises";
import { type Budget, budgetSpent, PauseError, type SharedSlots, StoppedError } from "@ceteris/models";
import { connectRedis } from "./connect";
import { Holder, type Resource } from "./holder";
import { type HolderState, SYNC_SCRIPT, WAKE_CHANNEL } from "./sync-script";

export interface BudgetOptions {
  runId: string;
  capUsd: number;
  /** The run's cost in Postgres. A reservation must be settled only after its call is journaled. */
  readSpent(): Promise<number>;
}

/** The limits that hold across workers. */
export interface SharedLimits {
  slots: SharedSlots;
  budget(options: BudgetOptions): Budget;
  /** Throws unless Redis answers within a few seconds. */
  ping(): Promise<void>;
  close(): Promise<void>;
}

// Money is counted in billionths of a dollar, so that adding and removing reservations leaves no remainder.
const toNanos = (usd: number): number => Math.min(Math.round(usd * 1e9), Number.MAX_SAFE_INTEGER);

export async function openRedis(redisUrl: string, patienceMs?: number): Promise<SharedLimits> {
  const { redis, guard } = await connectRedis(redisUrl, patienceMs);
  redis.defineCommand("syncHolder", { numberOfKeys: 1, lua: SYNC_SCRIPT });
  const scripts = redis as unknown as { syncHolder(key: string, state: string): Promise<[number, string]> };
  const busy = new Map<string, Holder>();
  const providers = new Map<string, Holder>();
  // A wake-up that is missed only delays its holder until the next heartbeat.
  const listener = redis.duplicate().on("error", () => {});
  listener.on("message", (_: string, id: string) => busy.get(id)?.wake());
  await listener.subscribe(WAKE_CHANNEL);

  function holderOf(key: string, accounts: Pick<Resource, "readSpent" | "refusal">): Holder {
    const sync = async (state: HolderState): Promise<{ granted: number; spent: number }> => {
      const [granted, spent] = await guard(() => scripts.syncHolder(`ceteris:${key}`, JSON.stringify(state)));
      return { granted, spent: Number(spent) };
    };
    return new Holder({ ...accounts, sync, busy });
  }

  function acquire(provider: string, limit: number, signal: AbortSignal, urgent = false): Promise<() => void> {
    const refusal = (): Error => new RangeError("A provider's limit must be at least 1.");
    const holder = providers.get(provider) ?? holderOf(`slots:${provider}`, { readSpent: async () => 0, refusal });
    providers.set(provider, holder);
    return holder.take(1, Math.min(limit, Number.MAX_SAFE_INTEGER), signal, urgent);
  }

  function budget({ runId, capUsd, readSpent }: BudgetOptions): Budget {
    const cap = toNanos(capUsd);
    // What was spent before our first call and by our own calls, in case one was paid for but couldn't be journaled.
    let atLeast: number | undefined;
    const holder = holderOf(`budget:${runId}`, {
      async readSpent(): Promise<number> {
        const stored = await readSpent();
        atLeast ??= stored;
        return toNanos(Math.max(stored, atLeast));
      },
      refusal: (amount: number, spent: number): Error => budgetSpent(spent / 1e9, cap / 1e9, amount / 1e9),
    });
    return {
      async reserve(usd: number, signal: AbortSignal): Promise<(spentUsd: number) => void> {
        const release = await holder.take(toNanos(usd), cap, signal);
        let settled = false;
        return (spentUsd: number): void => {
          if (!settled) atLeast = (atLeast ?? 0) + spentUsd;
          settled = true;
          release();
        };
      },
    };
  }

  return {
    slots: { acquire },
    budget,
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
