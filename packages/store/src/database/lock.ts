// A lock is a folder that holds one listening socket, which the kernel closes when its process dies.
// Renaming a folder succeeds only onto an absent or empty one, so one contender wins. Every socket has its own
// name, so removing a dead holder's can never remove a live one's.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdir, readdir, rename, rm, rmdir, stat } from "node:fs/promises";
import { connect, createServer, type Socket } from "node:net";
import { uptime } from "node:os";
import { dirname, join } from "node:path";
import { errorCode } from "@ceteris/input";
import { withShortPath } from "./short-path";

export type Release = () => Promise<void>;

/** Takes the lock, or returns null while a living process holds it. `accept` gets whoever connects to the holder. */
export async function takeLock(
  lock: string,
  accept: (socket: Socket) => void = (socket: Socket): void => void socket.destroy(),
): Promise<Release | null> {
  if (await findHolder(lock)) return null;
  const name = `${process.pid}-${randomBytes(6).toString("hex")}`;
  const staging = join(dirname(lock), `.${name}`);
  await mkdir(staging, { recursive: true, mode: 0o700 });
  const server = createServer(accept).unref();
  try {
    await withShortPath(join(staging, name), (path) => once(server.listen(path), "listening"));
    await rename(staging, lock);
  } catch (error) {
    server.close();
    await rm(staging, { recursive: true, force: true });
    if (errorCode(error) === "ENOTEMPTY" || errorCode(error) === "EEXIST") return null;
    throw error;
  }
  return async (): Promise<void> => {
    await rm(join(lock, name), { force: true });
    server.close();
    // This fails when the next holder has already moved in.
    await rmdir(lock).catch(() => {});
  };
}

/** The path of the living holder's socket. A dead holder's is removed. */
export async function findHolder(lock: string): Promise<string | null> {
  const names = await readdir(lock).catch((error: unknown): string[] => {
    if (errorCode(error) === "ENOENT") return [];
    throw error;
  });
  for (const name of names) {
    const path = join(lock, name);
    if (await isAlive(path, Number.parseInt(name, 10))) return path;
    await rm(path, { force: true });
  }
  return null;
}

async function isAlive(path: string, pid: number): Promise<boolean> {
  try {
    await withShortPath(path, async (short) => {
      const socket = connect(short);
      await once(socket, "connect").finally(() => socket.destroy());
    });
    return true;
  } catch (error) {
    const code = errorCode(error);
    if (code === "ENOENT" || code === "ENOTSOCK") return false;
    if (code === "EAGAIN" || code === "ECONNRESET") return true;
    if (code !== "ECONNREFUSED") throw error;
    // Linux says EAGAIN when a busy holder's backlog is full. macOS refuses, as it does for a dead one.
    return process.platform !== "linux" && (await runsSinceBoot(path, pid));
  }
}

async function runsSinceBoot(path: string, pid: number): Promise<boolean> {
  try {
    process.kill(pid, 0);
    return (await stat(path)).mtimeMs > Date.now() - uptime() * 1000;
  } catch {
    return false;
  }
}
