import { randomInt } from "node:crypto";
import pg from "pg";
import type { Query } from "./connections";
import type { Release } from "./lock";
import type { Retry } from "./retrying";

/** So that the server notices within half a minute when a worker's machine is gone. */
const KEEP_ALIVE = "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3";

// A holder's advisory lock can be shared only once its process has gone, or after a restart until it has reconnected,
// which it is given time for. Our own row is one whose reply was lost.
const TAKE = `INSERT INTO claims (name, holder) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET holder = $2
  WHERE claims.holder = $2
    OR (now() > pg_postmaster_start_time() + interval '5 seconds' AND pg_try_advisory_xact_lock_shared(claims.holder))
  RETURNING name`;

export interface Claims {
  claim(name: string): Promise<Release | null>;
  close(): Promise<void>;
}

/**
 * Exclusive claims among the processes on a Postgres server. A process shows that it lives by holding one advisory
 * lock, so its claims end with it, and thousands of them don't fill the server's table of locks.
 */
export function serverClaims(config: pg.PoolConfig, query: Query, retry: Retry): Claims {
  const holder = randomInt(2 ** 47);
  const held = new Set<string>();
  let session: Promise<pg.Client> | undefined;
  let closed = false;

  async function connect(): Promise<pg.Client> {
    const client = new pg.Client(config).on("error", () => {});
    try {
      await client.connect();
      await client.query(`${KEEP_ALIVE}; SELECT pg_advisory_lock(${holder})`);
    } catch (error) {
      await client.end();
      throw error;
    }
    return client.once("end", () => {
      session = undefined;
      if (!closed && held.size > 0) live().catch(() => {});
    });
  }

  function live(): Promise<pg.Client> {
    session ??= retry(connect).catch((error: unknown): never => {
      session = undefined;
      throw error;
    });
    return session;
  }

  return {
    async claim(name): Promise<Release | null> {
      if (held.has(name)) return null;
      held.add(name);
      let taken = false;
      try {
        await live();
        taken = (await query(TAKE, [name, holder])).length > 0;
      } finally {
        if (!taken) held.delete(name);
      }
      if (!taken) return null;
      return async (): Promise<void> => {
        await query("DELETE FROM claims WHERE name = $1 AND holder = $2", [name, holder]).finally(() =>
          held.delete(name),
        );
      };
    },
    async close(): Promise<void> {
      closed = true;
      await session?.then(
        (client) => client.end(),
        () => {},
      );
    },
  };
}
