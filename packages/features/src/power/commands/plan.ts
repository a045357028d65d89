import { CONTROL, contrastName, parseOutcomeTable, percentAtLeast } from "@ceteris/experiment";
import { InputError, parseInput, readText } from "@ceteris/input";
import type { AddCommand } from "@ceteris/runner";
import {
  columns,
  count,
  dollars,
  number,
  type OutputOptions,
  pairs,
  paragraphs,
  print,
  reportSkippedColumns,
  withServices,
} from "@ceteris/terminal";
import { planFromStudy } from "../pilot";
import type { Forecast } from "../planner/forecast";
import { pilotOfTable } from "../planner/pilot";
import { type PowerPlan, planFrom } from "../planner/plan";
import { type PlanRequest, planSchema } from "../planner/request";
import { itemsFor } from "../planner/sentences";

const TABLE_BYTES = 256 * 1024 * 1024;
const TABLE_NAME = /[\\/]|\.(csv|tsv|txt)$/i;

interface PlanOptions extends OutputOptions, Partial<Omit<PlanRequest, "budgetUsd" | "contrast">> {
  budget?: number;
  contrast?: string;
  control?: string;
}

function describePlan({
  contrast,
  outcome,
  factor,
  sentences,
  curve,
  notes,
  scene,
  gamesPerCluster,
}: PowerPlan): string {
  const sizes = scene ? ["items", "clusters"] : gamesPerCluster ? ["games", "clusters"] : ["games"];
  const power = ({ value, range }: Forecast): string[] => [
    percentAtLeast(value),
    `(${range.map(percentAtLeast).join(" to ")})`,
  ];
  const rows = curve?.points.map(({ games, costUsd, detect, ruleOut }) => [
    ...(sizes.length > 1 ? [count(itemsFor(games, { scene, gamesPerCluster }))] : []),
    count(games),
    costUsd === null ? "-" : dollars(costUsd),
    ...power(detect),
    ...power(ruleOut),
  ]);
  return paragraphs(
    `${outcome}, ${contrast}${factor ? `, moderated by ${factor}` : ""}`,
    sentences.join("\n"),
    rows &&
      `Power for an effect of ${Number(curve?.effect.toPrecision(3))}\n${columns([[...sizes, "cost", "detect", "", "rule out", ""], ...rows], 0)}`,
    notes.join("\n"),
  );
}

async function planOf(pilot: string, request: PlanRequest, control: string | undefined): Promise<PowerPlan> {
  if (TABLE_NAME.test(pilot)) {
    const rows = parseOutcomeTable(await readText(pilot, TABLE_BYTES), pilot, (texts) =>
      reportSkippedColumns(texts, "no numbers"),
    );
    return planFrom(pilotOfTable(rows, control ?? CONTROL), request);
  }
  if (control !== undefined) throw new InputError("--control is for a table of outcomes. A study knows its own.");
  return withServices((services) => planFromStudy(services.database, pilot, request));
}

async function plan(pilot: string, { json, budget, control, ...rest }: PlanOptions): Promise<void> {
  const request = parseInput(planSchema, { ...rest, budgetUsd: budget });
  print({ json }, await planOf(pilot, request, control), describePlan);
}

export function addPlan(command: AddCommand): void {
  command("plan <pilot>", "size a study from a pilot: a finished study's name, or an outcomes.csv")
    .option(
      "--effect <size>",
      "the effect to detect or rule out; shares are fractions (default: the study's margin)",
      number,
    )
    .option("--budget <usd>", "say what this much buys", number)
    .option("--outcome <name>", "(default: the first primary outcome)")
    .option("--contrast <A,B>", "plan for A minus B (default: the noisiest contrast)", (text) =>
      pairs(text).map(contrastName).join(),
    )
    .option("--factor <name>", "plan for a moderation: how far the effect differs between this factor's levels")
    .option("--power <share>", "the chance of success (default: 0.8)", number)
    .option("--tests <n>", "tests in Holm's family (default: the pilot's)", number)
    .option("--looks <n>", "planned looks, the last one too (default: the pilot's)", number)
    .option("--cost-per-game <usd>", "a game, or a scene's cluster, with its replays (default: the pilot's)", number)
    .option("--control <arm>", 'the control arm of a table (default: "control")')
    .action(plan);
}
