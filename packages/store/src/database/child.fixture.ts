import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { expect, onTestFinished } from "vitest";
import { dependencies } from "../../../../package.json";
import { inRepository } from "../../../../tests/home.fixture";
import { BRIEF_FLAGS } from "../../../../tests/process-settings";

/** Bundled once, as each child would otherwise spend a second on loading TypeScript. */
const program = inRepository(`node_modules/.cache/ceteris-roles/${process.env.VITEST_POOL_ID}.mjs`);
buildSync({
  entryPoints: [fileURLToPath(new URL("roles.fixture.ts", import.meta.url))],
  outfile: program,
  bundle: true,
  format: "esm",
  platform: "node",
  external: Object.keys(dependencies),
});

/** Another process, playing one of the roles in roles.fixture.ts until the test ends. */
export function startChild(role: string, options: object) {
  const child = spawn(process.execPath, [...BRIEF_FLAGS, program, role, JSON.stringify(options)], {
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
