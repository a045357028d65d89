import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram, freePort, runServer, type TestServer } from "./process";

const programs = findProgram("redis-server");

export const hasRedis: boolean = programs !== undefined;

/** An empty Redis on a free loopback port. It saves nothing, so `restart` wipes it. */
export async function startRedis(): Promise<TestServer> {
  if (!programs) throw new Error("Redis is not installed.");
  const port = await freePort();
  return runServer({
    url: `redis://127.0.0.1:${port}`,
    folder: await mkdtemp(join(tmpdir(), "ceteris-redis-")),
    program: join(programs, "redis-server"),
    args: ["--bind", "127.0.0.1", "--port", String(port), "--save", ""],
    ready: /Ready to accept connections/,
    stopSignal: "SIGKILL",
  });
}
