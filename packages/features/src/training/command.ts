import { counted, LIMITS } from "@ceteris/experiment";
import { errorCode, InputError, parseInput, readText } from "@ceteris/input";
import type { Environment } from "@ceteris/models";
import { type AddCommand, follow } from "@ceteris/runner";
import {
  columns,
  describeCalls,
  EXIT,
  figure,
  interruption,
  interval,
  number,
  type OutputOptions,
  plain,
  port,
  print,
  readSettings,
  withServices,
} from "@ceteris/terminal";
import { z } from "zod";
import { converse } from "./conversation";
import { type Delivered, deliver, reserveFolder } from "./deliver";
import { setUpTrainer, trainerPython } from "./environment";
import type { Training } from "./folders";
import { launchTraining, specOf } from "./launch";
import type { Sample } from "./method";
import { methodOf, parseRecipe } from "./recipe";
import { findAdapters, type Served } from "./serve-model";
import { estimateTraining } from "./train";
import { summaryOf, type TrainingSummary } from "./views";

interface ServeOptions extends OutputOptions {
  model?: string;
  port: number;
  threads?: number;
  maxChars: number;
}

const counts = z.object({ threads: z.int().min(1).max(1024).optional(), maxChars: z.int().min(1).max(100_000) });

function describeSample({ title, lines }: Sample): string {
  const said = lines.map(({ speaker, text, note }) => `  ${speaker}: ${text}${note ? ` (${note})` : ""}`);
  return [`${title}:`, ...said].join("\n");
}

function describeResult({ name, adapter, steps, metric, before, after, findings, sample, notes }: Delivered): string {
  const rows = findings.map(({ measure, of, estimate, ci, games }) => [
    measure,
    of,
    figure(estimate),
    interval(ci),
    `${games}`,
  ]);
  return [
    `${name}: done, in ${steps} steps. Held-out ${metric}: ${figure(before)} before, ${figure(after)} after.`,
    columns([["measure", "of", "estimate", "95% interval", "games"], ...rows], 2),
    ...(sample ? [describeSample(sample)] : []),
    [...notes, ...(adapter ? [`The adapter is in ${adapter}.`] : [])].join("\n"),
  ].join("\n\n");
}

function describeServed({ url, models }: Served): string {
  return `Set LOCAL_BASE_URL=${url} to use ${models.map((name) => `local/${name}`).join(", ")}.`;
}

async function ensureTrainer(env: Environment): Promise<void> {
  if (trainerPython(env)) return;
  process.stderr.write("Setting up the trainer, which is done once.\n");
  await setUpTrainer(env);
}

async function train(file: string, options: OutputOptions & { out?: string; dryRun?: boolean }): Promise<void> {
  const { recipe, locate } = parseRecipe(await readText(file, LIMITS.fileBytes), file);
  const env = await readSettings();
  const { out, dryRun } = options;
  if (dryRun) {
    const estimate = await withServices(async (services) =>
      estimateTraining(services, { spec: await specOf(services, recipe, locate) }),
    );
    const more = recipe.method === "refiner" ? " The judge and a served measurer add calls about the candidates." : "";
    const steps = methodOf(recipe).steps(recipe);
    return print(options, { ...estimate, steps }, () => `${counted(steps, "step")}. ${describeCalls(estimate)}${more}`);
  }
  if (out === undefined) throw new InputError("--out: name the folder for the adapter and the result.");
  await reserveFolder(out, recipe.name);
  await ensureTrainer(env);
  const signal = interruption();
  await withServices(async (services) => {
    const started = await launchTraining(services, recipe, locate);
    let shown = "";
    let showing = Promise.resolve();
    const show = ({ step, steps, activity }: TrainingSummary): void => {
      const line = `${step}/${steps} steps  ${activity?.text}\n`;
      if (activity && !activity.refused && line !== shown) process.stderr.write(plain(line));
      shown = line;
    };
    const onProgress = (): void => {
      showing = summaryOf(services, started).then(show, () => {});
    };
    const run = (await follow(services, started, { onProgress, signal })) as Training;
    await showing;
    if (run.status === "done") return print(options, await deliver(services, run, out), describeResult);
    const { step, activity } = await summaryOf(services, run);
    if (activity?.refused) throw new InputError(`${file}: ${activity.text}`);
    const paused = { name: recipe.name, status: run.status, reason: run.reason, steps: step };
    print(options, paused, () => `${recipe.name}: paused. ${run.reason}\nThe same command resumes it.`);
    process.exitCode = EXIT.paused;
  });
}

/** Serves a model and its adapters on the loopback address, until it is interrupted. */
async function serve(given: string[], options: ServeOptions): Promise<void> {
  const { model, port } = options;
  if (given.length === 0 && !model) throw new InputError("Name an adapter, or a model with --model.");
  const limits = parseInput(counts, options);
  const env = await readSettings();
  const adapters = given.length > 0 ? await withServices((services) => findAdapters(services, given)) : {};
  await ensureTrainer(env);
  const listening = (served: Served): void => print(options, served, describeServed);
  try {
    await converse(env, "serve", { model, adapters, port, ...limits }, { listening }, interruption());
  } catch (error) {
    if (errorCode(error) !== "stopped") throw error;
  }
}

export function addTraining(command: AddCommand): void {
  command("train <recipe.yaml>", "train an adapter by a recipe, or resume it")
    .option("--out <dir>", "the folder for the adapter and the result")
    .option("--dry-run", "only check the recipe, and estimate its steps, calls and cost")
    .action(train);
  command("serve-model [adapters...]", "serve a model and its adapters on an OpenAI-compatible endpoint")
    .option("--model <name>", "the base model, on the Hugging Face hub or in a folder (default: the first adapter's)")
    .option("--port <n>", "the port; 0 picks a free one", port, 8000)
    .option("--threads <n>", "CPU threads (default: one for each core)", number)
    .option("--max-chars <n>", "the longest text in a structured answer", number, 400)
    .action(serve);
}
