import { loadPlugin } from "@ceteris/experiment";
import { FEATURES } from "@ceteris/lab";
import type { CommandGroup, Feature } from "@ceteris/runner";
import { port } from "@ceteris/terminal";
import { Command } from "commander";
import { version } from "../../../package.json";
import { serve } from "./commands/serve";
import { runSql } from "./commands/sql";
import { runWorker } from "./commands/worker";

export const program = new Command("ceteris")
  .description("Does the way something is said change how LLM agents treat the speaker?")
  .version(version)
  .configureHelp({ subcommandTerm: (each) => `${each.name()} ${each.usage().replace("[options]", "").trim()}` })
  .exitOverride();

/** A command that prints a result. */
function command(usage: string, description: string): Command {
  return program.command(usage).description(description).option("--json", "print one JSON value and nothing else");
}

function addServe(): void {
  program
    .command("serve", { isDefault: true })
    .description("serve the dashboard and the API, and work on every running study")
    .option("--port <n>", "the port; 0 picks a free one", port, 3000)
    .option("--host <address>", "the address; any but loopback needs CETERIS_TOKEN", "127.0.0.1")
    .option("--json", "print the address as JSON")
    .allowExcessArguments()
    .action(async (options, { args: [stray] }: Command) => {
      const commands = program.commands.map((each) => each.name()).join(", ");
      if (stray) program.error(`error: unknown command '${stray}'. The commands are: ${commands}.`);
      await serve(options);
    });
}

function addWorker(): void {
  program
    .command("worker")
    .description("work on running studies, beside others on DATABASE_URL and REDIS_URL")
    .action(runWorker);
}

function addSql(): void {
  command("sql <query>", "run one SELECT on the database, and print CSV").action(runSql);
}

const HEADINGS: Record<CommandGroup, string> = {
  run: "Run studies and games:",
  design: "Design a study before you pay for it:",
  manage: "Manage your runs:",
  results: "Read and share results:",
  check: "Check that the wording changed as intended:",
  train: "Train and serve adapters:",
  setUp: "Set up Ceteris:",
};

const SOURCES: Feature[] = [
  { commands: { run: [addServe] } },
  ...FEATURES,
  { commands: { results: [addSql], setUp: [addWorker] } },
];

for (const group of Object.keys(HEADINGS) as CommandGroup[]) {
  program.commandsGroup(HEADINGS[group]);
  for (const add of SOURCES.flatMap(({ commands }) => commands?.[group] ?? [])) add(command);
}
program.helpCommand("help [command]", "show a command's options");

const RUN_ARMS = ["serve", "run", "resume", "estimate", "worker", "analyze", "validate"];

for (const each of program.commands.filter((known) => RUN_ARMS.includes(known.name()))) {
  each
    .option(
      "--plugin <file.mjs>",
      "load your own arms and outcomes; may be repeated",
      (file, earlier: string[] = []) => [...earlier, file],
    )
    .hook("preAction", async () => {
      for (const file of each.opts().plugin ?? []) await loadPlugin(file);
    });
}
