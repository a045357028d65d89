// Starts the built command, in a process of its own or in one that has run others: see command-host.mjs.
import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { inRepository } from "./home.fixture";
import { BRIEF_FLAGS, MEMORY_SETTINGS, V8_FLAGS } from "./process-settings";

const CLI = inRepository("dist/cli.js");
const LAST_WORDS = "\0The command has ended.\0";
/** A host that has grown to this size is replaced. */
const MOST_BYTES = 1.5e9;
const MOST_IDLE = 5;
/** Hosts that await a command, the most practised first. */
const idle = [];

/** Gathers a child's output. `ends` are kept until each stream has had the last words of a command. */
function listen(child) {
  const output = { stdout: "", stderr: "" };
  const ends = Object.keys(output).map(
    (name) =>
      new Promise((resolve) => {
        child[name].setEncoding("utf8").on("data", function hear(text) {
          output[name] += text;
          if (!output[name].includes(LAST_WORDS)) return;
          output[name] = output[name].replace(LAST_WORDS, "");
          resolve(child[name].off("data", hear));
        });
      }),
  );
  return { output, ends };
}

export function inOwnProcess(args, cwd, env, cli = CLI) {
  const child = spawn(process.execPath, [...BRIEF_FLAGS, cli, ...args], { cwd, env: { ...MEMORY_SETTINGS, ...env } });
  const status = once(child, "close").then(([code]) => code);
  const stopReading = () => void child.stderr.destroy();
  return { output: listen(child).output, status, signal: (name) => child.kill(name), stopReading };
}

function newHost() {
  const child = fork(inRepository("tests/command-host.mjs"), {
    execArgv: V8_FLAGS,
    env: MEMORY_SETTINGS,
    silent: true,
  });
  return { child, commands: 0, hasServed: false, closed: once(child, "close") };
}

/** Next changes `fetch` and what becomes of an uncaught error, so a host that has served the dashboard does nothing else. */
function takeHost(serves) {
  const place = idle.findIndex(({ hasServed }) => serves || !hasServed);
  return Object.assign(place < 0 ? newHost() : idle.splice(place, 1)[0], { hasServed: serves });
}

/** A host runs one command at a time, so a signal reaches that command alone, and SIGKILL ends the host too. */
export function inHost(args, cwd, env, cli = CLI) {
  const host = takeHost(args[0] === "serve");
  const { child } = host;
  const { output, ends } = listen(child);
  let killed = false;
  let ended = false;
  child.send({ cli, args, cwd, env, lastWords: LAST_WORDS });
  const reported = Promise.all([once(child, "message"), ...ends]).then(([[{ status, bytes }]]) => {
    ended = true;
    host.commands += 1;
    if (killed || bytes > MOST_BYTES) child.kill("SIGKILL");
    else idle.push(host);
    idle.sort((a, b) => b.commands - a.commands);
    for (const spare of idle.splice(MOST_IDLE)) spare.child.kill("SIGKILL");
    return status;
  });
  function signal(name) {
    if (ended) return;
    killed ||= name === "SIGKILL";
    child.kill(name);
  }
  return { output, status: Promise.race([reported, host.closed.then(([code]) => code)]), signal };
}
