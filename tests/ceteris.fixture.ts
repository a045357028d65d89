import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, onTestFinished, vi } from "vitest";
import { startStandIn } from "./stand-in/server";

const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));

export const until = (check) => vi.waitUntil(check, { timeout: 120_000, interval: 25 });

/** A stand-in provider that lasts for one test, with the setting that points at it. */
export async function provider(options, start = startStandIn) {
  const standIn = await start(options);
  onTestFinished(() => standIn.close());
  return Object.assign(standIn, { env: { STANDIN_BASE_URL: standIn.url } });
}

/** What must not depend on faults, timing or where a study ran. */
export function findingsIn({ counts, control, effects }) {
  return { counts, control, effects };
}

/** The built command, in a folder and a home of its own, with none of this machine's settings. */
export function installation() {
  const folder = mkdtempSync(join(tmpdir(), "ceteris-"));
  const home = join(folder, "home");
  const running = new Set();
  afterAll(async () => {
    await Promise.all([...running].map((started) => started.stop("SIGKILL")));
    rmSync(folder, { recursive: true, force: true });
  });

  function start(args, env = {}) {
    const child = spawn(process.execPath, [CLI, ...args], {
      cwd: folder,
      env: { PATH: process.env.PATH, CETERIS_HOME: home, ...env },
    });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        output[stream] += text;
      });
    }
    const ended = once(child, "close").then(([status]) => {
      running.delete(started);
      return {
        status,
        ...output,
        json: args.includes("--json") && output.stdout ? JSON.parse(output.stdout) : undefined,
      };
    });
    function stop(signal) {
      child.kill(signal);
      return ended;
    }
    const started = { output, ended, stop };
    running.add(started);
    return started;
  }

  function write(name, text) {
    writeFileSync(join(folder, name), text);
    return name;
  }

  const launch = (study, env) => start(["run", write(`${study.name}.yaml`, JSON.stringify(study)), "--json"], env);

  return {
    folder,
    home,
    start,
    write,
    launch,
    command: (args, env) => start(args, env).ended,
    run: (study, env) => launch(study, env).ended,
    sql: async (query, env) => (await start(["sql", query, "--json"], env).ended).json,
    async serve(env) {
      const server = start(["serve", "--port", "0", "--json"], env);
      await until(() => server.output.stdout.includes("}"));
      return { ...server, ...JSON.parse(server.output.stdout) };
    },
  };
}
