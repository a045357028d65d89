import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import { rm } from "node:fs/promises";
import { resolve } from "node:path";
import { errorCode, InputError } from "@ceteris/input";
import pg from "pg";
import type { PrismaClient } from "../generated/client";
import { createPool, createQuery, createTransaction, type Query, type Transaction } from "./connections";
import { copyHome, copyLock } from "./copies";
import { openEmbedded } from "./embedded";
import { reasonOf } from "./faults";
import { databaseFolder } from "./folder";
import { type Release, takeLock } from "./lock";
import { migrate } from "./migrations";
import { type Restore, readRestore } from "./restore";
import { PATIENCE_MS, type Retry, retrying } from "./retrying";
import { serverClaims } from "./server-claims";
import { describeServer } from "./server-url";
import { COMMANDS } from "./wire";

export interface DatabaseOptions {
  /** The embedded database's folder. Unused when there is a `databaseUrl`. */
  home: string;
  databaseUrl?: string;
  migrationsDir: string;
  /** The build of `thread.ts`. Without it, the embedded database runs on the calling thread. */
  threadFile?: string;
  /** How long to wait for a lost database before throwing `PauseError("outage")`. A minute by default. */
  patienceMs?: number;
}

export interface Database {
  prisma: PrismaClient;
  query: Query;
  transaction: Transaction;
  embedded: boolean;
  /** An exclusive lock among the processes on this database, which ends with its process; null while it is held. */
  claim(name: string): Promise<Release | null>;
  /** Saves a copy of the embedded database, which takes its place if it is lost. */
  snapshot(): Promise<void>;
  /** Takes a snapshot if one was due and never finished. */
  catchUpSnapshot(): Promise<void>;
  /** Null unless this database was made in place of a lost one. */
  lastRestore(): Promise<Restore | null>;
  /** For reading that may take any time: it runs where it holds up no other process, and ends with this one. */
  aside<T>(read: (database: Database) => Promise<T>): Promise<T>;
  /** In bytes. */
  size(): Promise<number>;
  close(): Promise<void>;
  /** For a query that needs a connection of its own. */
  connection: { config: pg.PoolConfig; retry: Retry };
}

export function openDatabase(options: DatabaseOptions): Promise<Database> {
  return open(options, true);
}

async function open(options: DatabaseOptions, durable: boolean): Promise<Database> {
  const { databaseUrl, migrationsDir, threadFile, patienceMs = PATIENCE_MS } = options;
  const place = databaseUrl
    ? describeServer("DATABASE_URL", databaseUrl, ["postgresql:", "postgres:"])
    : resolve(options.home);
  const embedded = databaseUrl ? undefined : await openEmbedded(place, durable, threadFile);
  const config: pg.PoolConfig = embedded
    ? // Spelled out, so that PGSSLMODE and the like don't apply.
      { stream: embedded.stream, user: "postgres", ssl: false, connectionTimeoutMillis: PATIENCE_MS }
    : {
        connectionString: databaseUrl,
        keepAlive: true,
        keepAliveInitialDelayMillis: 10_000,
        connectionTimeoutMillis: 10_000,
      };
  if (!embedded) await checkServer(config, place);

  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const retry = retrying(place, patienceMs, stop.signal);
  const pool = createPool(config);
  const query = createQuery(pool, retry);
  const transaction = createTransaction(pool, retry);
  // Prisma loads while Postgres starts.
  const [{ createPrisma }, failure] = await Promise.all([
    import("./prisma"),
    migrate(transaction, migrationsDir, place).catch((error: Error) => error),
  ]);
  const prisma = createPrisma(pool, retry);
  const claims = embedded ?? serverClaims(config, query, retry);
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => {
    closing ??= (async (): Promise<void> => {
      stop.abort();
      await prisma.$disconnect();
      await pool.end();
      await claims.close();
    })();
    return closing;
  };

  if (failure) {
    await close();
    if (!(failure instanceof pg.DatabaseError)) throw failure;
    throw new InputError(`The tables can't be set up in the database (${place}): ${reasonOf(failure)}.`);
  }

  async function onCopy<T>(read: (database: Database) => Promise<T>): Promise<T> {
    const name = randomBytes(6).toString("hex");
    const home = copyHome(place, name);
    const unlock = await takeLock(copyLock(place, name));
    try {
      await query(`${COMMANDS.copy} ${name}`);
      const copy = await open({ home, migrationsDir }, false);
      return await read(copy).finally(copy.close);
    } finally {
      await rm(home, { recursive: true, force: true });
      await unlock?.();
    }
  }

  const database: Database = {
    prisma,
    query,
    transaction,
    embedded: embedded !== undefined,
    claim: (name: string): Promise<Release | null> => claims.claim(name),
    async snapshot(): Promise<void> {
      if (embedded) await query(COMMANDS.snapshot);
    },
    async catchUpSnapshot(): Promise<void> {
      if (embedded) await query(COMMANDS.catchUp);
    },
    lastRestore: async (): Promise<Restore | null> => (embedded ? readRestore(databaseFolder(place)) : null),
    aside: (read) => (!embedded || embedded.isOwner() ? read(database) : onCopy(read)),
    async size(): Promise<number> {
      const [row] = await query<{ bytes: string }>("SELECT pg_database_size(current_database()) AS bytes");
      return Number(row?.bytes);
    },
    close,
    connection: { config, retry },
  };
  return database;
}

/** A wrong address should be reported at once. Only a server that says it is starting is waited for. */
async function checkServer(config: pg.PoolConfig, place: string): Promise<void> {
  const pool = createPool(config);
  const refuse = (error: unknown): never => {
    if (errorCode(error) === "57P03") throw error;
    throw new InputError(`Can't connect to DATABASE_URL (${place}): ${reasonOf(error)}.`);
  };
  try {
    await retrying(place, PATIENCE_MS, new AbortController().signal)(async () => pool.query("SELECT 1").catch(refuse));
  } finally {
    await pool.end();
  }
}
