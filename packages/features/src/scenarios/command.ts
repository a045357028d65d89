import { LIMITS } from "@ceteris/experiment";
import { InputError, parseInput, readText } from "@ceteris/input";
import type { AddCommand } from "@ceteris/runner";
import { number, type OutputOptions, plain, print } from "@ceteris/terminal";
import { stringify } from "yaml";
import { z } from "zod";
import { readProfiles } from "./profiles";
import { scenariosFrom } from "./scenarios";

const FILE_BYTES = 64 * 1024 * 1024;
/** Leaves room for the rest of a study file. */
const OPTIONS_BYTES = LIMITS.fileBytes - 16 * 1024;

const flagsSchema = z.object({ count: z.int().min(1).max(1000), seed: z.int().min(0) });

async function printScenarios(names: string[], options: OutputOptions): Promise<void> {
  const { count, seed } = parseInput(flagsSchema, options);
  const files = await Promise.all(names.map(async (name) => ({ name, text: await readText(name, FILE_BYTES) })));
  const { scenarios, available, uncast } = scenariosFrom(readProfiles(files), count, seed);
  const settings = { game: "sotopia", options: { scenarios } };
  const yaml = stringify(settings, { lineWidth: 0 }).trimEnd();
  const bytes = Buffer.byteLength(yaml);
  if (bytes > OPTIONS_BYTES) {
    const fitting = Math.floor((0.95 * scenarios.length * OPTIONS_BYTES) / bytes);
    throw new InputError(`${scenarios.length} scenarios are more than a study file may hold. Try --count ${fitting}.`);
  }
  const notes = uncast.map((place) => `${place}: left out, since no two agents suit this environment.`);
  process.stderr.write(plain(`${[...notes, `${scenarios.length} of ${available} scenarios.`].join("\n")}\n`));
  print(options, settings, () => yaml);
}

export function addScenarios(command: AddCommand): void {
  command("scenarios <files...>", "turn Sotopia's profile files into the game and options of a study file")
    .option("--count <n>", "the most scenarios; more are drawn from at random", number, 50)
    .option("--seed <n>", "fixes the draws", number, 1)
    .action(printScenarios);
}
