import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "@ceteris/input";
import { createPostgresBackend, runMigrations } from "bullmq";
import { createPool } from "../database/connections";
import type { Database } from "../database/open";
import { type Broker, SHARED_LOCK_MS } from "./broker";

/** Nobody waits for a lock to lapse on the embedded database, so it is renewed less often. */
const EMBEDDED_LOCK_MS = 18_000;

export async function openPostgresBroker(database: Database): Promise<Broker> {
  const config = { ...database.connection.config, options: "-c search_path=bullmq" };
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const retry = database.connection.retry(stop.signal);
  const queries = createPool({ ...config, max: 4 });
  // Each worker keeps a connection to listen on, which must not use up those for queries.
  const listeners = createPool({ ...config, max: 1000 });
  const close = async (): Promise<void> => {
    stop.abort();
    await Promise.all([queries.end(), listeners.end()]);
  };

  const pool = {
    connect: () => retry(() => listeners.connect()),
    query: (sql: string, params?: unknown[]) =>
      retry(() => queries.query(sql, params)).catch(async (error: unknown): Promise<never> => {
        // A worker asks again at once, and would spin on a full disk.
        if (errorCode(error) === "paused") await sleep(250);
        throw error;
      }),
    // BullMQ adds a listener for each queue, and never removes it.
    on: (): void => {},
    end: close,
  };

  try {
    await retry(async () => {
      const client = await queries.connect();
      await runMigrations(client).finally(() => client.release(true));
    });
  } catch (error) {
    await close();
    throw error;
  }
  return {
    backend: createPostgresBackend as Broker["backend"],
    producer: pool,
    consumer: pool,
    lockMs: database.embedded ? EMBEDDED_LOCK_MS : SHARED_LOCK_MS,
    guard: (work) => work(),
    async tidy(queue: string): Promise<void> {
      await pool.query("DELETE FROM event WHERE queue = $1", [queue]);
      if (database.embedded) await pool.query("VACUUM FULL job, event");
    },
    close,
  };
}
