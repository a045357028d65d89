import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { PGlite } from "@electric-sql/pglite";
import { FlushingFS } from "./flushing";
import { message, messagesIn, stringsOf, typeOf } from "./wire";

/** PGlite's one session. */
export interface Backend {
  /** Runs wire messages and returns the reply. Throws once Postgres has died, after which only `close` works. */
  exchange(request: Buffer): Buffer;
  /** Runs SQL of our own, and returns the first column of its rows. */
  run(sql: string): string[];
  close(): Promise<void>;
}

const SETTINGS = [
  // A checkpoint then leaves one or two files of the log.
  "wal_recycle=off",
  "wal_init_zero=off",
  // Every start fills these with zeros. Twice as many make a large study no faster, and half as many slow it by 5%.
  "shared_buffers=32MB",
  // The default is for a spinning disk, and has whole tables read where an index would be faster.
  "random_page_cost=1.1",
  // ANALYZE blocks everyone, so it takes a small sample.
  "default_statistics_target=10",
  // Its timer would keep the process alive for ten seconds.
  "log_startup_progress_interval=0",
  "log_min_messages=fatal",
  "log_min_error_statement=panic",
];

// By default V8 optimizes parts of Postgres that ran only briefly, which doubles the work of a short command.
setFlagsFromString("--wasm-tiering-budget=300000000");

/** `fdatasync`, the usual method, never reaches the file system. */
const DURABLE_SETTINGS = ["fsync=on", "wal_sync_method=fsync"];

/** The status with which PGlite leaves its main loop after an ordinary SQL error. */
const SQL_ERROR_STATUS = 100;

/** The caller must have the folder to itself. Unless it is `durable`, a power cut can damage it. */
export async function startBackend(folder: string, durable: boolean): Promise<Backend> {
  // A power cut can leave this file empty, and Postgres would then refuse to start.
  await rm(join(folder, "postmaster.pid"), { force: true });
  const settings = durable ? [...SETTINGS, ...DURABLE_SETTINGS] : SETTINGS;
  let lastWords = "";
  const death = (cause: unknown): Error =>
    new Error(lastWords || (cause instanceof Error ? cause.message : JSON.stringify(cause)), { cause });
  const pglite = await keepingExitCode(() =>
    PGlite.create({
      dataDir: folder,
      fs: durable ? new FlushingFS(folder) : undefined,
      startParams: [...PGlite.defaultStartParams, ...settings.flatMap((setting) => ["-c", setting])],
      onStderr: (line: string): boolean => {
        lastWords ||= /(?:FATAL|PANIC): +(.*)/.exec(line)?.[1] ?? "";
        return false;
      },
    }),
  ).catch((cause: unknown): never => {
    throw death(cause);
  });

  // PGlite swallows a PANIC or FATAL (a full disk causes one) and carries on with a dead Postgres, sometimes in an
  // endless loop. Its handler calls `stackRestore` first, which is the one place to get out.
  let died: Error | undefined;
  const module = pglite.Module;
  const { _PostgresMainLoopOnce: step, stackRestore } = module;
  module._PostgresMainLoopOnce = (): void => {
    try {
      step();
    } catch (error) {
      if ((error as { status?: number }).status !== SQL_ERROR_STATUS) died ??= death(error);
      throw error;
    }
  };
  module.stackRestore = (pointer: number): number => {
    if (died) throw died;
    return stackRestore(pointer);
  };

  function exchange(request: Buffer): Buffer {
    if (died) throw died;
    const chunks: Buffer[] = [];
    const exitCode = process.exitCode;
    // Without `syncToFs` this has finished by the time it returns.
    pglite
      .execProtocolRawStream(request, { syncToFs: false, onRawData: (data) => void chunks.push(Buffer.from(data)) })
      .catch((error: unknown) => {
        died ??= death(error);
      });
    process.exitCode = exitCode;
    if (died) throw died;
    return Buffer.concat(chunks);
  }

  function run(sql: string): string[] {
    const values: string[] = [];
    for (const reply of messagesIn(exchange(message("Q", `${sql}\0`)))) {
      if (typeOf(reply) === "D") values.push(reply.toString("utf8", 11, 11 + reply.readInt32BE(7)));
      if (typeOf(reply) === "E") {
        const field = (letter: string): string | undefined => stringsOf(reply).find((text) => text[0] === letter);
        throw Object.assign(new Error(field("M")?.slice(1)), { code: field("C")?.slice(1) });
      }
    }
    return values;
  }

  async function close(): Promise<void> {
    // A dead Postgres must write nothing more: the next start recovers from its log.
    await keepingExitCode(async () => (died ? pglite.fs?.closeFs() : pglite.close())).catch(() => {});
  }

  return { exchange, run, close };
}

/** PGlite's runtime reports Postgres's exits by setting this process's exit code. */
async function keepingExitCode<T>(work: () => Promise<T>): Promise<T> {
  const exitCode = process.exitCode;
  try {
    return await work();
  } finally {
    process.exitCode = exitCode;
  }
}
