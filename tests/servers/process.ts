import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { delimiter, join } from "node:path";

export interface TestServer {
  url: string;
  /** Ends the server and removes its folder. */
  stop(): Promise<void>;
  /** Ends the server abruptly, runs `meanwhile`, and starts it again on the same port. */
  restart(meanwhile?: () => Promise<unknown>): Promise<void>;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** The folder that holds a program. Its absence skips tests, except in CI, where it fails them. */
export function findProgram(name: string, alsoIn: readonly string[] = []): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...alsoIn];
  const found = folders.find((folder) => existsSync(join(folder, name)));
  if (!found && process.env.CI === "true") throw new Error(`${name} is not installed, and CI must not skip its tests.`);
  if (!found) console.warn(`${name} is not installed: the tests that need it are skipped.`);
  return found;
}

interface Recipe {
  url: string;
  folder: string;
  program: string;
  args: string[];
  options?: SpawnOptions;
  /** What it prints once it accepts connections. */
  ready: RegExp;
  stopSignal: NodeJS.Signals;
}

export async function runServer({
  url,
  folder,
  program,
  args,
  options,
  ready,
  stopSignal,
}: Recipe): Promise<TestServer> {
  let child: ChildProcess;
  const kill = (): void => void child.kill(stopSignal);

  function start(): Promise<void> {
    child = spawn(program, args, { ...options, cwd: folder, stdio: ["ignore", "pipe", "pipe"] });
    process.once("exit", kill);
    return new Promise((resolve, reject) => {
      let output = "";
      const read = (chunk: Buffer): void => {
        output = output.slice(-4000) + chunk.toString();
        if (ready.test(output)) resolve();
      };
      child.stdout?.on("data", read);
      child.stderr?.on("data", read);
      child.on("error", reject).on("exit", () => reject(new Error(`${program} did not start:\n${output}`)));
    });
  }

  async function end(): Promise<void> {
    process.off("exit", kill);
    if (child.kill(stopSignal)) await once(child, "exit");
  }

  await start();
  return {
    url,
    async stop(): Promise<void> {
      await end();
      await rm(folder, { recursive: true, force: true });
    },
    async restart(meanwhile?: () => Promise<unknown>): Promise<void> {
      await end();
      try {
        await meanwhile?.();
      } finally {
        await start();
      }
    },
  };
}
