#!/usr/bin/env node
import { errorCode } from "@ceteris/input";
import { EXIT, plain } from "@ceteris/terminal";
import { CommanderError } from "commander";
import { whileInUse } from "./in-use";
import { program } from "./program";

function statusOf(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  const known = { bad_input: EXIT.badInput, not_found: EXIT.badInput, paused: EXIT.paused }[String(errorCode(error))];
  const { message, stack } = error instanceof Error ? error : new Error(String(error));
  process.stderr.write(`ceteris: ${plain(known ? message : (stack ?? message))}\n`);
  return known ?? EXIT.failed;
}

// A reader that has seen enough, such as `head`, is no fault, and nor is a terminal that has been closed.
process.stdout.on("error", (error) => {
  if (errorCode(error) !== "EPIPE" && !process.stdout.isTTY) throw error;
});
// Paid work must not stop for a message that can't be shown. And Next would report this error to the same place, for ever.
process.stderr.on("error", () => {});

await whileInUse(() => program.parseAsync()).catch((error: unknown) => {
  process.exitCode = statusOf(error);
});
