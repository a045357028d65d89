import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { BRIEF_FLAGS } from "../../../../tests/process-settings";

const program = fileURLToPath(new URL("roles.fixture.ts", import.meta.url));

/** Another process, playing one of the roles in roles.fixture.ts until the test ends. */
export function startChild(role: string, options: object) {
  const child = spawn(process.execPath, [...BRIEF_FLAGS, "--import", "tsx", program, role, JSON.stringify(options)], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  let output = "";
  child.stdout.on("data", (chunk) => (output += chunk));
  const exited = once(child, "close").then(([code]) => code);
  const lines = () => output.split("\n").slice(0, -1);
  const kill = async () => {
    child.kill("SIGKILL");
    await exited;
  };
  onTestFinished(kill);
  const said = (line: string) => expect.poll(lines, { timeout: 90_000, interval: 10 }).toContain(line);
  return { lines, said, kill, exited };
}
