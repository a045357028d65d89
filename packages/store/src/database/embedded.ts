import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmod, mkdir } from "node:fs/promises";
import { Socket } from "node:net";
import { join } from "node:path";
import { InputError } from "@ceteris/input";
import { isDiskFull } from "./faults";
import { findHolder, type Release, takeLock } from "./lock";
import { becomeOwnerOn } from "./owner-thread";
import { diskFullError } from "./retrying";
import { withShortPath } from "./short-path";

/** This process's way to the embedded database, whichever process owns it. */
export interface Embedded {
  /** A socket for `pg` that connects to the owner, first becoming the owner if there is none. */
  stream(): Socket;
  claim(name: string): Promise<Release | null>;
  isOwner(): boolean;
  close(): Promise<void>;
}

export async function openEmbedded(home: string, durable: boolean, threadFile?: string): Promise<Embedded> {
  const locks = await makeLocksFolder(home);
  const ownerLock = join(locks, "owner");
  const claims = new Set<Release>();
  let resign: Release | undefined;
  let finding: Promise<string> | undefined;
  let closed = false;

  async function findOwner(): Promise<string> {
    while (!closed) {
      const path = await findHolder(ownerLock);
      if (path) return path;
      const owned = threadFile
        ? becomeOwnerOn(threadFile, home, ownerLock, durable)
        : (await import("./owner")).becomeOwner(home, ownerLock, durable);
      resign = (await owned) ?? resign;
    }
    throw new Error("The database is closed.");
  }

  async function dial(socket: Socket): Promise<void> {
    finding ??= findOwner().finally(() => {
      finding = undefined;
    });
    await withShortPath(await finding, async (path) => {
      if (!socket.destroyed) await once(Socket.prototype.connect.call(socket, path), "connect");
    });
  }

  return {
    stream(): Socket {
      const socket = new Socket();
      socket.connect = (): Socket => {
        dial(socket).catch((error: Error) => socket.destroy(error));
        return socket;
      };
      return socket;
    },
    async claim(name: string): Promise<Release | null> {
      const unlock = await takeLock(join(locks, createHash("sha256").update(name).digest("hex").slice(0, 20)));
      if (!unlock) return null;
      claims.add(unlock);
      return async (): Promise<void> => {
        if (claims.delete(unlock)) await unlock();
      };
    },
    isOwner: (): boolean => resign !== undefined,
    async close(): Promise<void> {
      closed = true;
      await finding?.catch(() => {});
      await resign?.();
      await Promise.all([...claims].map((unlock) => unlock()));
      claims.clear();
    },
  };
}

async function makeLocksFolder(home: string): Promise<string> {
  if (process.platform === "win32") {
    throw new InputError("The embedded database needs Linux or macOS. On Windows, use WSL or set DATABASE_URL.");
  }
  const locks = join(home, "locks");
  try {
    await mkdir(locks, { recursive: true, mode: 0o700 });
    // Whoever can enter this folder can reach the owner's socket.
    await chmod(locks, 0o700);
    return locks;
  } catch (error) {
    if (isDiskFull(error)) throw diskFullError(home);
    throw new InputError(`CETERIS_HOME (${home}) can't be used as a folder for data: ${(error as Error).message}`);
  }
}
