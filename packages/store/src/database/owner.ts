import { once } from "node:events";
import type { Socket } from "node:net";
import type { Backend } from "./backend";
import { copyHome, removeAbandonedCopies } from "./copies";
import { copyTree, emptyFolder } from "./files";
import { databaseFolder, openFolder } from "./folder";
import { type Release, takeLock } from "./lock";
import { Multiplexer } from "./multiplexer";
import { isInSnapshot, LIST_MILESTONES, takeSnapshot } from "./snapshots";
import { COMMANDS } from "./wire";

const UPKEEP_MS = 10_000;
const IDLE_TRANSACTION_MS = 30_000;

/** PGlite has no autovacuum, so this lists what one would do. */
const LIST_CHORES = `
  SELECT format(CASE WHEN n_dead_tup > 500 + n_live_tup / 5 THEN 'VACUUM %s' ELSE 'ANALYZE %s' END, relid::regclass)
  FROM pg_stat_user_tables
  WHERE n_dead_tup > 500 + n_live_tup / 5 OR (schemaname = 'public' AND n_mod_since_analyze > 500 + n_live_tup / 2)`;

/** A checkpoint holds everyone up while it flushes each changed file, so it waits until there is a log worth removing. */
const IS_LOG_LONG = "SELECT pg_current_wal_insert_lsn() - redo_lsn > 32e6 FROM pg_control_checkpoint()";

/** Runs the embedded database for every process, until released. Returns null while another process does. */
export async function becomeOwner(home: string, lock: string, durable: boolean): Promise<Release | null> {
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

  const backend = await openFolder(home, durable).catch(async (error: unknown): Promise<never> => {
    await leave();
    throw error;
  });
  let copying = removeAbandonedCopies(home).catch(() => {});
  let closing: Promise<void> | undefined;
  const life = new AbortController();
  const died = once(life.signal, "abort");
  const clients = new Multiplexer(backend, {
    commands: new Map([
      [COMMANDS.snapshot, () => inTurn(() => takeSnapshot(home, copyTo))],
      [COMMANDS.catchUp, () => inTurn(catchUp)],
      [COMMANDS.copy, (name: string) => inTurn(() => lend(name))],
    ]),
    // The next connection, from any process, starts Postgres again.
    onDeath: () => {
      life.abort();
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

  function inTurn(work: () => Promise<void>): Promise<void> {
    // The client asks the next owner once this one has hung up.
    if (closing) return new Promise(() => {});
    const done = copying.then(work);
    copying = done.catch(() => {});
    return done;
  }

  /** Gives the milestones that the copy holds. */
  function copyTo(folder: string): Promise<string[]> {
    return clients.exclusively(() => {
      const milestones = backend.run(LIST_MILESTONES);
      backend.run("CHECKPOINT");
      copyTree(databaseFolder(home), folder);
      return milestones;
    });
  }

  async function catchUp(): Promise<void> {
    const milestones = await clients.exclusively(() => backend.run(LIST_MILESTONES));
    if (!(await isInSnapshot(home, milestones))) await takeSnapshot(home, copyTo);
  }

  async function lend(name: string): Promise<void> {
    await removeAbandonedCopies(home);
    await copyTo(await emptyFolder(databaseFolder(copyHome(home, name))));
  }

  function close(): Promise<void> {
    closing ??= (async (): Promise<void> => {
      clearInterval(upkeep);
      await Promise.race([copying, died]);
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
  if (backend.run(IS_LOG_LONG)[0] === "t") backend.run("CHECKPOINT");
}
