import { basename } from "node:path";
import { NotFoundError, parseInput, quote, readText } from "@ceteris/input";
import type { AddCommand, Services } from "@ceteris/runner";
import { type Database, findRun, type Run } from "@ceteris/store";
import { carryOut, names, number, type OutputOptions, price } from "@ceteris/terminal";
import type { Command } from "commander";
import { TABLE_BYTES } from "../label-table";
import { estimateValidation, launchValidation, planFor, type SourcedWork } from "../launch";
import { validationMeasures } from "../measures";
import { planScoring } from "../plan";
import { scoringSchema, validationSchema } from "../settings";
import { type Validation, validationDetail } from "../views";
import { describeEstimate, describeValidation, type ValidationReport } from "./describe";

interface Options extends OutputOptions {
  dryRun?: boolean;
  budget?: number;
  text?: string;
  labels?: string[];
}

/** A study, or failing that a collection of imported games. */
async function sourceNamed(database: Database, name: string): Promise<Run> {
  const run = (await findRun(database, { name })) ?? (await findRun(database, { name: `import:${name}` }));
  if (!run) throw new NotFoundError(`There is no study, and no collection of imported games, named ${quote(name)}.`);
  return run;
}

async function validationReport(services: Services, run: Validation): Promise<ValidationReport> {
  const detail = await validationDetail(services, run);
  return detail.results?.passages ? { ...detail, measures: await validationMeasures(services, run) } : detail;
}

function validate(options: Options, planWith: (services: Services) => Promise<SourcedWork>): Promise<void> {
  return carryOut(options, async (services) => {
    const plan = await planWith(services);
    return {
      estimate: () => estimateValidation(services, plan),
      describeEstimate,
      launch: () => launchValidation(services, plan),
      result: (run: Validation) => validationReport(services, run),
      describe: describeValidation,
    };
  });
}

async function validateRun(name: string, options: Options): Promise<void> {
  const { json, dryRun, budget, ...given } = options;
  const settings = parseInput(validationSchema, { ...given, budgetUsd: budget });
  await validate(options, async ({ database }) => planFor(database, await sourceNamed(database, name), settings));
}

async function judgeFile(file: string, options: Options): Promise<void> {
  const { json, dryRun, budget, text, labels, ...given } = options;
  const settings = parseInput(scoringSchema, { ...given, budgetUsd: budget, textColumn: text, labelColumns: labels });
  const plan = planScoring(await readText(file, TABLE_BYTES), basename(file), settings);
  await validate(options, async () => ({ ...plan, parentId: null }));
}

function withLimits(command: Command): Command {
  return command
    .option("--seed <n>", "fixes what is drawn; the same settings resume (default: 1)", number)
    .option("--budget <usd>", "a budget of its own (default: a study's validation spends from the study's)", number)
    .option("--price <IN,OUT>", "US$ per million tokens, for a model whose price is unknown", price)
    .option("--concurrency <n>", "model calls in flight", number)
    .option("--max-tokens <n>", "the longest reply allowed", number)
    .option("--dry-run", "only estimate the calls and the cost");
}

export function addValidation(command: AddCommand): void {
  withLimits(
    command("validate <name>", "check what a study's arms changed, or label the speech of imported games")
      .option("--parts <A,B>", "any of passages, listeners, cefr, politeness, natural (default: all)", names)
      .option("--judge <provider/model>", "labels politeness and rates CEFR bands (default: the study's judge)")
      .option("--listeners <A,B>", "the models that compare passages (default: the judge)", names)
      .option("--gate <strict|standard>", "the gate for passages' rewrites (default: strict)")
      .option("--games <n>", "how many finished games, or items of a scene, to read (default: 30)", number)
      .option("--passages <n>", "the most passages (default: 60)", number)
      .option("--rewrites <n>", "the most rewrites of each arm to label (default: 40)", number),
  ).action(validateRun);
  withLimits(
    command("judge <labels.csv>", "score the politeness judge against a labelled file")
      .option("--judge <provider/model>", "the model to score", "sim/fair")
      .option("--text <column>", 'the utterances (default: "text", "utterance", "rewrite" or "response")')
      .option(
        "--labels <A,B>",
        'the labels (default: each column that starts with "label" or "strateg"; in an annotation task\'s file, the consensus and the raters)',
        names,
      )
      .option("--items <n>", "label only this many rows, drawn with the seed", number),
  ).action(judgeFile);
}
