import { createInterface } from "node:readline/promises";
import { InputError } from "@ceteris/input";
import { plain } from "./output";

/** Shows what is about to be lost, and goes on only on a typed yes. A command with `--yes` does not call this. */
export async function askFirst(what: string): Promise<void> {
  if (!process.stdin.isTTY) throw new InputError(`${what}\nNothing was deleted. Add --yes to go ahead.`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${plain(what)}\nDelete? [y/N] `).catch(() => "");
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new InputError("Nothing was deleted.");
}
