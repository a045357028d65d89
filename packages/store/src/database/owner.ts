import type { Socket } from "node:net";
import { InputError } from "@ceteris/models";
import { type Backend, startBackend } from "./backend";
import { diskFullError, isDiskFull } from "./faults";
import { databaseFolder, ensureDatabase, takeSnapshot } from "./folder";
import { type Release, takeLock } from "./lock";
import { Multiplexer } from "./multiplexer";

/** What any client sends to have the owner take a snapshot. */
export const SNAPSHOT_COMMAND = "CETERIS SNAPSHOT";

const UPKEEP_MS = 10_000;
const IDLE_TRANSACTION_MS = 30_000;

/** PGlite has no autovacuum, so this lists what one would do. */
const LIST_CHORES = `
  SELECT format(CASE WHEN n_dead_tup > 500 + n_live_tup / 5 THEN 'VACUUM %s' ELSE 'ANALYZE %s' END, relid::regclass)
  FROM pg_stat_user_tables
  WHERE n_dead_tup > 500 + n_live_tup / 5 OR (schemaname = 'public' AND n_mod_since_analyze > 500 + n_live_tup / 2)`;

/** Runs the embedded database for every process, until released. Returns null while another process does. */
export async function becomeOwner(home: string, lock: string): Promise<Release | null> {
  const sockets = new Set<Socket>();
  let multiplexer: Multiplexer | undefined;
  const unlock = await takeLock(lock, (socket: Socket): void => {
    sockets.add(socket);
    socket.on("error", () => {}).on("close", () => sockets.delete(socket));
    multiplexer?.accept(socket);
  });
  if (!unlock) return null;
  const leave = async (): Promise<void> => {
    await unlock();
    for (const socket of sockets) socket.destroy();
  };

  const backend = await openFolder(home).catch(async (error: unknown): Promise<never> => {
    await leave();
    throw error;
  });
  let snapshots = Promise.resolve();
  let closing: Promise<void> | undefined;
  const { promise: died, resolve: noteDeath } = withResolver();
  const clients = new Multiplexer(backend, {
    commands: new Map([[SNAPSHOT_COMMAND, snapshot]]),
    // The next connection, from any process, starts Postgres again.
    onDeath: () => {
      noteDeath();
      void close();
    },
    patienceMs: IDLE_TRANSACTION_MS,
  });
  multiplexer = clients;
  for (const socket of sockets) clients.accept(socket);

  let served = 0;
  const upkeep = setInterval(() => {
    if (served === clients.requests) return;
    served = clients.requests;
    // A chore that fails is tried again next time, and the cause shows in the clients' own queries.
    clients.exclusively(() => doChores(backend)).catch(() => {});
  }, UPKEEP_MS).unref();

  function snapshot(): Promise<void> {
    // The client asks the next owner once this one has hung up.
    if (closing) return new Promise(() => {});
    const taken = snapshots.then(() =>
      takeSnapshot(home, (copy) =>
        clients.exclusively(() => {
          backend.run("CHECKPOINT");
          return copy();
        }),
      ),
    );
    snapshots = taken.catch(() => {});
    return taken;
  }

  function close(): Promise<void> {
    closing ??= (async (): Promise<void> => {
      clearInterval(upkeep);
      await Promise.race([snapshots, died]);
      clients.stop();
      await backend.close();
      await leave();
    })();
    return closing;
  }

  return close;
}

function doChores(backend: Backend): void {
  backend.run("SELECT pg_stat_force_next_flush()");
  for (const chore of backend.run(LIST_CHORES)) backend.run(chore);
  // PGlite never checkpoints by itself, so its log would grow without end.
  backend.run("CHECKPOINT");
}

async function openFolder(home: string): Promise<Backend> {
  try {
    await ensureDatabase(home);
    return await startBackend(databaseFolder(home));
  } catch (error) {
    if (isDiskFull(error)) throw diskFullError(home);
    throw new InputError(
      `The database in ${databaseFolder(home)} can't be opened: ${(error as Error).message}. If a power cut damaged ` +
        "it, move that folder elsewhere and start again: the latest snapshot takes its place.",
    );
  }
}

function withResolver(): { promise: Promise<void>; resolve(): void } {
  let resolve = (): void => {};
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
