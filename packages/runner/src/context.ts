import { homedir } from "node:os";
import { join } from "node:path";
import { InputError } from "@ceteris/input";
import { type Activity, createGateway, type Environment, type Gateway, type GatewayOptions } from "@ceteris/models";
import {
  createJournals,
  type Database,
  type Journals,
  openDatabase,
  openQueues,
  openRedis,
  type Queues,
  type Run,
  type SharedLimits,
} from "@ceteris/store";
import pino, { type Logger } from "pino";
import { ROOT } from "./installation";

/** What a process opens once. */
export interface Context {
  env: Environment;
  database: Database;
  journals: Journals;
  queues: Queues;
  redis: SharedLimits | undefined;
  gateway: Gateway;
  log: Logger;
  close(): Promise<void>;
}

export function homeOf(env: Environment): string {
  return env.CETERIS_HOME || join(homedir(), ".ceteris");
}

/** JSON lines on standard error. */
function openLog(level: string): Logger {
  const levels = [...Object.keys(pino.levels.values), "silent"];
  if (!levels.includes(level)) throw new InputError(`CETERIS_LOG must be one of ${levels.join(", ")}.`);
  const formatters = { level: (label: string): object => ({ level: label }) };
  return pino(
    { level, formatters, timestamp: pino.stdTimeFunctions.isoTime },
    // A log that can't be written, as to a closed terminal, stops no run.
    pino.destination({ dest: 2, sync: true }).on("error", () => {}),
  );
}

export async function openContext(env: Environment, logLevel: string, host: GatewayOptions["host"]): Promise<Context> {
  const log = openLog(env.CETERIS_LOG || logLevel);
  const [databaseUrl, redisUrl] = [env.DATABASE_URL || undefined, env.REDIS_URL || undefined];
  if (redisUrl && !databaseUrl)
    throw new InputError(
      "REDIS_URL is set without DATABASE_URL. Workers need both; the embedded database needs neither.",
    );

  const opened: { close(): Promise<void> }[] = [];
  const keep = <Part extends (typeof opened)[number]>(part: Part): Part => {
    opened.unshift(part);
    return part;
  };
  const close = async (): Promise<void> => {
    for (const part of opened.splice(0)) await part.close();
  };
  try {
    const database = keep(
      await openDatabase({
        home: homeOf(env),
        databaseUrl,
        migrationsDir: join(ROOT, "prisma", "migrations"),
        threadFile: join(ROOT, "dist", "database-thread.js"),
      }),
    );
    await database.catchUpSnapshot().catch(({ message }: Error) => log.warn({ error: message }, "the snapshot failed"));
    const redis = redisUrl ? keep(await openRedis(redisUrl)) : undefined;
    const queues = keep(
      await openQueues(redisUrl, ({ message }) => log.debug({ error: message }, "the queue met a fault")),
    );
    const journals = createJournals(database);
    keep({ close: journals.flush });
    return {
      env,
      database,
      journals,
      queues,
      redis,
      gateway: keep(createGateway({ env, slots: redis?.slots, host })),
      log,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** The runs that this process is working on. */
export interface Scheduler {
  /** Works on a run that is running, unless another process holds it or this one lacks its keys. */
  join(run: Run): void;
  /** Tells this process at once that the run was paused. Others find out within half a second. */
  interrupt(runId: string): void;
  /** Resolves when this process has no call of the run in flight. */
  settled(runId: string): Promise<void>;
  activity(runId: string): Activity | null;
  /** Why the run paused, when even that could not be stored. */
  unsavedPause(runId: string): string | undefined;
  /** Takes no more jobs, and waits for the calls in flight. */
  stop(): Promise<void>;
}

export interface Services extends Context {
  scheduler: Scheduler;
}
