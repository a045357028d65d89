import type { Delivered, Training, TrainingSummary } from "@ceteris/lab/training";
import { type Environment, InputError } from "@ceteris/models";
import { LIMITS, parseInput, readText } from "@ceteris/study";
import { z } from "zod";
import { type AddCommand, number, port } from "../arguments";
import { EXIT, interruption } from "../exit";
import { readSettings, withLab } from "../settings";
import { columns, figure, interval, type OutputOptions, print } from "../terminal/output";
import { plain } from "../terminal/plain";

interface ServeOptions extends OutputOptions {
  model?: string;
  port: number;
  threads?: number;
  maxChars: number;
}

const counts = z.object({ threads: z.int().min(1).max(1024).optional(), maxChars: z.int().min(1).max(100_000) });

function describeResult({ name, adapter, steps, metric, before, after, findings, notes }: Delivered): string {
  const rows = findings.map((each) => [
    each.measure,
    each.of,
    figure(each.estimate),
    interval(each.ci),
    `${each.games}`,
  ]);
  return [
    `${name}: done, in ${steps} steps. Held-out ${metric}: ${figure(before)} before, ${figure(after)} after.`,
    columns([["measure", "of", "estimate", "95% interval", "games"], ...rows], 2),
    [...notes, ...(adapter ? [`The adapter is in ${adapter}.`] : [])].join("\n"),
  ].join("\n\n");
}

async function ensureTrainer(env: Environment): Promise<void> {
  const { setUpTrainer, trainerPython } = await import("@ceteris/lab/training");
  if (trainerPython(env)) return;
  process.stderr.write("Setting up the trainer, which is done once.\n");
  await setUpTrainer(env);
}

async function train(file: string, options: OutputOptions & { out: string }): Promise<void> {
  const { parseRecipe } = await import("@ceteris/study/training");
  const { recipe, locate } = parseRecipe(await readText(file, LIMITS.fileBytes), file);
  const { deliver, follow, launchTraining, reserveFolder, summaryOf } = await import("@ceteris/lab/training");
  const env = await readSettings();
  await reserveFolder(options.out, recipe.name);
  await ensureTrainer(env);
  const signal = interruption();
  await withLab(env, async ({ services }) => {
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
    if (run.status === "done") return print(options, await deliver(services, run, options.out), describeResult);
    const { step, activity } = await summaryOf(services, run);
    if (activity?.refused) throw new InputError(`${file}: ${activity.text}`);
    const paused = { name: recipe.name, status: run.status, reason: run.reason, steps: step };
    print(options, paused, () => `${recipe.name}: paused. ${run.reason}\nThe same command resumes it.`);
    process.exitCode = EXIT.paused;
  });
}

async function serve(given: string[], options: ServeOptions): Promise<void> {
  const { model, port } = options;
  if (given.length === 0 && !model) throw new InputError("Name an adapter, or a model with --model.");
  const limits = parseInput(counts, options);
  const { findAdapters, serveModel } = await import("@ceteris/lab/training");
  const env = await readSettings();
  const adapters = given.length > 0 ? await withLab(env, ({ services }) => findAdapters(services, given)) : {};
  await ensureTrainer(env);
  await serveModel(env, { model, adapters, port, ...limits }, interruption(), (served) =>
    print(
      options,
      served,
      ({ url, models }) => `Set LOCAL_BASE_URL=${url} to use ${models.map((name) => `local/${name}`).join(", ")}.`,
    ),
  );
}

export function addTraining(command: AddCommand): void {
  command("train <recipe.yaml>", "train an adapter by a recipe, or resume it")
    .requiredOption("--out <dir>", "the folder for the adapter and the result")
    .action(train);
  command("serve-model [adapters...]", "serve a model and its adapters on an OpenAI-compatible endpoint")
    .option("--model <name>", "the base model, on the Hugging Face hub or in a folder (default: the first adapter's)")
    .option("--port <n>", "the port; 0 picks a free one", port, 8000)
    .option("--threads <n>", "CPU threads (default: one for each core)", number)
    .option("--max-chars <n>", "the longest text in a structured answer", number, 400)
    .action(serve);
}
