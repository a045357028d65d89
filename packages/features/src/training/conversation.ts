import { createInterface } from "node:readline";
import { InputError } from "@ceteris/input";
import { type Environment, StoppedError } from "@ceteris/models";
import { spawnTrainer } from "./environment";

/** What the trainer may ask for, by name. Each reply is JSON. */
export type Requests = Record<string, (request: never) => unknown>;

const LAST_WORDS = 4000;

function failureOf(status: number | null, signal: string | null, errors: string): Error {
  if (signal === "SIGKILL")
    return new InputError(
      "The trainer was killed, as happens when memory runs out. Free some, or use a smaller model or batch.",
    );
  return new Error(`The trainer ended with ${signal ?? `status ${status}`}: ${errors.trim().split("\n").at(-1)}`);
}

/**
 * Starts a module of the trainer, sends it `job`, and answers each line `{ ask, ...request }` that it writes with a line
 * of JSON, until it asks to `finish` or to `refuse`. It ends by itself when this process does.
 */
export async function converse<Result>(
  env: Environment,
  module: string,
  job: object,
  requests: Requests,
  signal: AbortSignal,
  onErrors?: (text: string) => void,
): Promise<Result> {
  if (signal.aborted) throw new StoppedError();
  const child = spawnTrainer(env, module);
  let errors = "";
  const ended = new Promise<Error>((resolve) => {
    child.on("error", ({ message }) =>
      resolve(new InputError(`The trainer's Python can't be started (${message}). Check CETERIS_PYTHON.`)),
    );
    child.on("close", (status, cause) => resolve(failureOf(status, cause, errors)));
  });
  const stop = (): void => void child.kill("SIGKILL");
  const send = (value: unknown): void => void child.stdin.write(`${JSON.stringify(value ?? null)}\n`);
  signal.addEventListener("abort", stop);
  // If it ends before it has read a reply, its status and last words say why.
  child.stdin.on("error", () => {});
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    errors = (errors + text).slice(-LAST_WORDS);
    onErrors?.(text);
  });
  try {
    send(job);
    for await (const line of createInterface({ input: child.stdout })) {
      if (signal.aborted) break;
      const { ask, ...request } = JSON.parse(line);
      if (ask === "finish") return request.result;
      if (ask === "refuse") throw new InputError(request.message);
      const answer = requests[ask];
      if (!answer) throw new Error(`The trainer asked for "${ask}", which this run doesn't serve.`);
      send(await answer(request as never));
    }
    const failure = await ended;
    throw signal.aborted ? new StoppedError() : failure;
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
    await ended;
  }
}
