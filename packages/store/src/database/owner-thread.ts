// Postgres takes about as much time as the rest of a simulated run, so a process runs it on a thread of its own.
import { unpack } from "@ceteris/input";
import Tinypool from "tinypool";
import type { Request } from "../thread";
import type { Release } from "./lock";

/** One thread for all the databases that this process owns. While it has no request, it doesn't keep the process alive. */
let thread: Tinypool | undefined;

/** As `becomeOwner`, on the thread. `filename` is the build of `thread.ts`. */
export async function becomeOwnerOn(
  filename: string,
  home: string,
  lock: string,
  durable: boolean,
): Promise<Release | null> {
  thread ??= new Tinypool({
    filename,
    execArgv: [],
    minThreads: 1,
    maxThreads: 1,
    concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
    // Otherwise it would sleep between requests, deaf to its sockets.
    useAtomics: false,
  });
  const ask = async (request: Request): Promise<number | undefined> => unpack(await (thread as Tinypool).run(request));
  const term = await ask({ begin: [home, lock, durable] });
  return term === undefined ? null : async (): Promise<void> => void (await ask({ end: term }));
}
