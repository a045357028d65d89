import { Command, InvalidArgumentError } from "commander";
import { version } from "../../../package.json";
import { agreeFile } from "./commands/agree";
import { analyzeFile } from "./commands/analyze";
import { doctor } from "./commands/doctor";
import { exportStudy } from "./commands/export";
import { importFiles } from "./commands/import";
import { measureFiles } from "./commands/measure";
import { playGames } from "./commands/play";
import { runStudy } from "./commands/run";
import { serve } from "./commands/serve";
import { runSql } from "./commands/sql";
import { runWorker } from "./commands/worker";

function number(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text))) throw new InvalidArgumentError("It must be a number.");
  return Number(text);
}

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
  return Number(text);
}

function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim())];
}

function pairs(text: string, earlier: [string, string][] = []): [string, string][] {
  const [a, b, ...more] = names(text);
  if (!a || !b || more.length > 0) throw new InvalidArgumentError("Name two arms, as A,B.");
  return [...earlier, [a, b]];
}

export const program = new Command("ceteris")
  .description("Does the way something is said change how LLM agents treat the speaker?")
  .version(version)
  .exitOverride();

/** A command that prints a result. */
function command(usage: string, description: string): Command {
  return program.command(usage).description(description).option("--json", "print one JSON value and nothing else");
}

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

command("run <study.yaml>", "run a study to its end, or resume it")
  .option("--dry-run", "only estimate its size, cost and time")
  .action(runStudy);

command("analyze <outcomes.csv>", "compute effects from a table of outcomes; needs no database")
  .option("--control <arm>", 'the control arm (default: "control")')
  .option("--contrast <A,B>", "also test A minus B; may be repeated", pairs)
  .option("--primary <X,Y>", "the primary outcomes", names)
  .option("--spec <study.yaml>", "analyze exactly as this study does")
  .action(analyzeFile);

command("export <name>", "write everything about a study to a folder")
  .requiredOption("--out <dir>", "the folder; an earlier export of the same study there is replaced")
  .action(exportStudy);

command("import <dir...>", "restore studies that were exported")
  .option("--as <name>", "under this name, when a different study has its own")
  .action(importFiles);

command("measure <files...>", "take lexical measures of English text files").action(measureFiles);

command("agree <labels.csv>", "measure how far raters agree")
  .option("--raters <A,B>", 'the raters\' columns (default: all but "item")', names)
  .action(agreeFile);

command("play <game>", "play plain games, and count who wins")
  .option("--games <n>", "how many", number, 10)
  .option("--model <provider/model>", "who plays", "sim/fair")
  .option("--seed <n>", "fixes the deals; the same settings resume the same games", number)
  .option("--concurrency <n>", "model calls in flight", number)
  .option("--budget <usd>", "pause before spending more", number)
  .option("--transcript", "also print the first game")
  .action(playGames);

command("doctor", "check the set-up and each provider that is set").action(doctor);

command("sql <query>", "run one SELECT on the database, and print CSV").action(runSql);

program
  .command("worker")
  .description("work on running studies, beside others on DATABASE_URL and REDIS_URL")
  .action(runWorker);
