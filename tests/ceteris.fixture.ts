import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openDatabase } from "@ceteris/store";
import { onTestFinished, vi } from "vitest";
import { inHost, inOwnProcess } from "./command.fixture";
import { afterFile, inRepository, migrationsDir, newFolder, newHome } from "./home.fixture";
import { startStandIn } from "./stand-in/server";

/** A costly check, such as a run's report, would take the cores from the work that it awaits, so it rests between tries. */
export const until = (check) =>
  vi.waitUntil(
    async () => {
      const began = performance.now();
      return (await check()) || sleep(Math.min(400, 15 * (performance.now() - began)));
    },
    { timeout: 120_000, interval: 25 },
  );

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

/**
 * The built command, in a folder and a home of its own, with none of this machine's settings. With `firstStart` the
 * command must make its home, and with `ownProcess` every command starts Node anew. Both cost seconds. `cli` is another build.
 */
export function installation({ firstStart = false, ownProcess = false, cli } = {}) {
  const folder = newFolder();
  const home = join(folder, "home");

  // A plugin stays loaded for as long as its process lasts.
  function start(args, env = {}, alone = ownProcess || args.includes("--plugin")) {
    if (!firstStart && !existsSync(home)) newHome(home);
    const settings = { PATH: process.env.PATH, CETERIS_HOME: home, ...env };
    const { output, status, ...child } = (alone ? inOwnProcess : inHost)(args, folder, settings, cli);
    const ended = status.then((status) => ({
      status,
      ...output,
      json: args.includes("--json") && output.stdout ? JSON.parse(output.stdout) : undefined,
    }));
    function stop(name) {
      child.signal(name);
      return ended;
    }
    afterFile(() => stop("SIGKILL"));
    return { output, ended, stop, stopReading: child.stopReading };
  }

  function write(name, text) {
    writeFileSync(join(folder, name), text);
    return name;
  }

  const toRun = (study) => ["run", write(`${study.name}.yaml`, JSON.stringify(study)), "--json"];

  return {
    folder,
    home,
    start,
    write,
    /** Starts a command in a process of its own, for a test that kills it. A warm process is worth keeping. */
    startAlone: (args, env) => start(args, env, true),
    /** The same for a study. */
    launch: (study, env) => start(toRun(study), env, true),
    /** Starts a study in a warm process. */
    begin: (study, env) => start(toRun(study), env),
    command: (args, env) => start(args, env).ended,
    run: (study, env) => start(toRun(study), env).ended,
    sql: async (query, env) => (await start(["sql", query, "--json"], env).ended).json,
    async serve(env, { alone } = {}) {
      const server = start(["serve", "--port", "0", "--json"], env, alone);
      await until(() => server.output.stdout.includes("}"));
      return { ...server, ...JSON.parse(server.output.stdout) };
    },
  };
}

/**
 * An installation whose database this process keeps open, as a running server would. Its commands then need not each
 * start Postgres. It is not for a test of what a kill or a restart does to the database.
 */
export async function openInstallation(options?) {
  const ceteris = installation(options);
  const database = await openDatabase({
    home: newHome(ceteris.home),
    migrationsDir,
    threadFile: inRepository("dist/database-thread.js"),
  });
  afterFile(database.close);
  return ceteris;
}
