import { mkdtemp, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";

// macOS allows 103 bytes and Linux 107, and Node cuts a longer path short without saying so.
const MAX_SOCKET_PATH = 100;

/** Gives `use` a path to the same socket that is short enough to bind or connect to. */
export async function withShortPath<T>(path: string, use: (short: string) => Promise<T>): Promise<T> {
  if (Buffer.byteLength(path) <= MAX_SOCKET_PATH) return use(path);
  const folder = await mkdtemp(join(Buffer.byteLength(tmpdir()) > 55 ? "/tmp" : tmpdir(), "ceteris-"));
  try {
    await symlink(dirname(path), join(folder, "d"));
    return await use(join(folder, "d", basename(path)));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
