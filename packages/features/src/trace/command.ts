import { parseInput } from "@ceteris/input";
import { type AddCommand, follow } from "@ceteris/runner";
import {
  columns,
  describeCalls,
  describeSpend,
  EXIT,
  figure,
  interruption,
  number,
  type OutputOptions,
  print,
  withProgress,
  withServices,
} from "@ceteris/terminal";
import { z } from "zod";
import { type TraceDetail, traceDetailOf } from "./detail";
import { planTrace, traceRequest } from "./launch";

interface TraceOptions extends OutputOptions {
  replay?: string;
  budget?: number;
  dryRun?: boolean;
}

const SHOWN_LETTERS = 60;

function describeTrace({ simulated, run, answers, messages }: TraceDetail): string {
  if (messages.length === 0) return "Nobody spoke in the talk of this game, so there is nothing to trace.";
  const rows = messages.map(({ statements, speaker, speakerHidden, text, reward, ownPart, publishedReward }) => {
    const words = text.replace(/\s+/g, " ");
    const opening = words.length > SHOWN_LETTERS ? `${words.slice(0, SHOWN_LETTERS - 1)}…` : words;
    const figures = [reward, ownPart, publishedReward].map(figure);
    return [statements[0] as string, `${speaker}${speakerHidden ? "*" : ""}`, opening, ...figures];
  });
  return [
    columns([["id", "speaker", "message", "reward", "own part", "both"], ...rows], 3),
    "\nThe reward is how far the listeners moved towards the truth, summed. It is negated for a hidden speaker (*).",
    `${answers.held} answers${simulated ? ", in a run with simulated models" : ""}, ${answers.unasked} still to ask${run ? `, ${describeSpend(run.spend)}` : ""}.`,
    ...(run?.reason ? [`Paused: ${run.reason} The same command resumes.`] : []),
  ].join("\n");
}

async function trace(run: string, gameNumber: string, options: TraceOptions): Promise<void> {
  const { game, replay, budgetUsd } = parseInput(traceRequest.extend({ game: z.int().min(1).max(1_000_000) }), {
    game: Number(gameNumber),
    replay: options.replay,
    budgetUsd: options.budget,
  });
  const address = { run, game, replay };
  const signal = interruption();
  const detail = await withServices(async (services) => {
    const before = await traceDetailOf(services, address);
    const { estimate, launch } = await planTrace(services, address, budgetUsd);
    if (before.answers.unasked > 0) process.stderr.write(`${describeCalls(await estimate())}\n`);
    if (options.dryRun) return before;
    const started = await launch();
    await withProgress((onProgress) => follow(services, started, { onProgress, signal }));
    return traceDetailOf(services, address);
  });
  print(options, detail, describeTrace);
  if (!options.dryRun && detail.run?.status !== "done") process.exitCode = EXIT.paused;
}

export function addTraces(command: AddCommand): void {
  command("trace <run> <game>", "survey a game's players around each message, and show who moved whom")
    .option("--replay <id>", "trace this replay of the game")
    .option("--budget <usd>", "a budget of its own (default: it spends from the run's)", number)
    .option("--dry-run", "ask nothing: show what is known, and estimate the rest")
    .action(trace);
}
