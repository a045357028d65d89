import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { InputError } from "@ceteris/input";

/** Whether the program is on the PATH, and ends well when given these arguments. */
export function works(program: string, ...args: string[]): boolean {
  return spawnSync(program, args, { stdio: "ignore" }).status === 0;
}

/** Runs an installer in view of the user. Standard output is kept for the result. */
export async function runInstaller(
  program: string,
  args: readonly string[],
  options: { cwd?: string; signal?: AbortSignal } = {},
): Promise<void> {
  process.stderr.write(`> ${[program, ...args].join(" ")}\n`);
  const [status, signal] = await once(spawn(program, args, { ...options, stdio: ["ignore", 2, 2] }), "close");
  if (status !== 0) throw new InputError(`The step above ended with ${signal ?? `status ${status}`}.`);
}
