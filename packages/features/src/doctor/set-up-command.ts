import { setUpPart } from "@ceteris/features/measures";
import { setUpTrainer } from "@ceteris/features/training";
import type { AddCommand } from "@ceteris/runner";
import { type OutputOptions, print, readSettings } from "@ceteris/terminal";

async function setUp(part: string, options: OutputOptions & { model?: string }): Promise<void> {
  const env = await readSettings();
  const done = await (part.toLowerCase() === "trainer" ? setUpTrainer(env, options) : setUpPart(env, part, options));
  print(options, done, ({ holds, folder }) => `Ready in ${folder}: ${holds}.`);
}

export function addSetUp(command: AddCommand): void {
  command("setup <part>", "install an optional part: syntax, languagetool, cola or trainer")
    .option("--model <name>", "for cola: a classifier on the Hugging Face hub, or its folder")
    .action(setUp);
}
