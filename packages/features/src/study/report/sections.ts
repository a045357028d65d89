import type { OutcomeInfo } from "@ceteris/engine";
import { formatDifference } from "@ceteris/engine/differences";
import {
  type Effect,
  type Estimated,
  formatInterval,
  formatP,
  headOf,
  isPositiveControl,
  measuredIn,
  nounsOf,
  type Sensitivity,
  type Subject,
  type Verdict,
} from "@ceteris/experiment";
import type { StoredRewrite } from "@ceteris/store";
import type { ArmCheck, StudyResult } from "../replies";
import { titleOf, VERDICTS } from "../titles";
import { type Block, list, type Table, table } from "./document";

const NONE = "–";
export const UNITS: Record<OutcomeInfo["scale"], string> = {
  share: "percentage points",
  points: "points",
  count: "count",
};

const whole = (value: number): string => value.toLocaleString("en-US");
const pOf = (p: number | null | undefined): string => (p === null || p === undefined ? NONE : formatP(p));
const share = (part: number, all: number): string =>
  all > 0 ? `${whole(part)} (${((100 * part) / all).toFixed(1)}%)` : NONE;

/** A row's title, with true minus signs. */
export function printed(row: Subject): string {
  return titleOf(row).replaceAll(" - ", " − ");
}

/** The columns that every table of estimates has. */
export function figuresOf(
  { estimate, ci, p }: Pick<Effect, "estimate" | "ci" | "p">,
  outcome: OutcomeInfo,
): Record<string, string> {
  const shown = (value: number): string => formatDifference(value, outcome);
  return {
    Estimate: estimate === null ? NONE : shown(estimate),
    "95% interval": ci ? formatInterval(ci, shown) : NONE,
    p: pOf(p),
  };
}

export function sizesOf(
  { games, units }: Pick<Effect, "games" | "units">,
  result: StudyResult,
): Record<string, string> {
  return { [headOf(nounsOf(result.spec, result.counts).cluster)]: whole(games), Units: whole(units) };
}

export function outcomeNamed({ spec }: StudyResult, name: string): OutcomeInfo {
  return measuredIn(spec).find((outcome) => outcome.name === name) as OutcomeInfo;
}

/** A table of some estimates of one outcome, and before it a plot if that has a caption. */
export function estimateBlocks(
  result: StudyResult,
  outcome: OutcomeInfo,
  estimates: readonly (Estimated & { verdict?: Verdict["verdict"] | null })[],
  captions: { table: string; plot?: string },
): Block[] {
  const rows = estimates.map((row) => ({
    Contrast: printed(row),
    Verdict: row.verdict ? VERDICTS[row.verdict] : NONE,
    ...figuresOf(row, outcome),
    "Holm p": pOf(row.pHolm),
    ...sizesOf(row, result),
  }));
  const scaled = (value: number): number => (outcome.scale === "share" ? 100 * value : value);
  const points = estimates.flatMap(({ estimate, ci, pHolm, ...row }) =>
    estimate === null
      ? []
      : {
          label: printed(row),
          estimate: scaled(estimate),
          ci: ci && ([scaled(ci[0]), scaled(ci[1])] as const),
          found: pHolm !== null && pHolm <= result.level && !outcome.caution,
        },
  );
  const margin = result.spec.margins[outcome.name];
  const key = `${captions.plot} (${UNITS[outcome.scale]}), with 95% intervals. Filled points pass Holm's correction${margin ? "; dashed lines are the margin" : ""}.`;
  const plot: Block = { type: "plot", caption: key, rows: points, margin: margin && scaled(margin) };
  return [...(captions.plot ? [plot] : []), table(captions.table, 2, rows)];
}

/** For each outcome a table, and for a primary one a plot too. */
export function effectBlocks(result: StudyResult, primary: boolean): Block[] {
  return measuredIn(result.spec).flatMap((outcome) => {
    const verdicts = result.verdicts.filter((each) => each.outcome === outcome.name);
    const effects = result.effects
      .filter((effect) => effect.outcome === outcome.name && effect.primary === primary && !isPositiveControl(effect))
      .map((effect) => ({
        ...effect,
        verdict: verdicts.find((each) => each.contrast === effect.contrast && each.model === effect.model)?.verdict,
      }));
    return estimateBlocks(result, outcome, effects, {
      table: `${outcome.label} (${UNITS[outcome.scale]}). ${outcome.meaning}${outcome.caution ? ` ${outcome.caution}` : ""}`,
      ...(primary && { plot: `Differences in ${outcome.label.toLowerCase()}` }),
    });
  });
}

export function interactionTable({ interactions = [] }: StudyResult): Table {
  const rows = interactions.map((test) => ({
    Contrast: printed(test),
    Outcome: test.outcome,
    p: pOf(test.p),
    "Holm p": pOf(test.pHolm),
    Units: whole(test.units),
  }));
  return table("Whether an effect differs between the models (arm × model).", 2, rows);
}

export function checkBlocks(result: StudyResult, checks: readonly ArmCheck[]): Block[] {
  const under = (model: string | undefined): string => (model ? `, ${model}` : "");
  const { cluster, control } = nounsOf(result.spec, result.counts);
  const controls = [
    ...result.positiveControls.flatMap((row) => [
      { ...row, name: `Positive control${under(row.model)}` },
      ...(row.byCondition ?? []).map((part) => ({
        ...row,
        ...part,
        name: `Positive control${under(row.model)}, ${part.at}`,
      })),
    ]),
    ...result.nullControls.map((row) => ({
      ...row,
      name: `Control against control${under(row.model)}`,
      p: row.pHolm,
      passed: row.pHolm > 0.05,
    })),
  ];
  const manipulations = result.manipulations.map(
    ({ arm, passed, reason }) => `Manipulation check of ${arm}: ${passed ? "passed" : "not passed"}. ${reason}`,
  );
  const controlRows = controls.map((row) => ({
    Check: row.name,
    Outcome: row.outcome,
    Result: row.ci ? (row.passed ? "as expected" : "not as expected") : `too few ${cluster}s`,
    ...figuresOf(row, outcomeNamed(result, row.outcome)),
  }));
  const armRows = checks.map((check) => ({
    Arm: check.arm,
    Replays: whole(check.replays),
    Rewrites: whole(check.rewrites),
    Fallbacks: share(check.fallbacks, check.rewrites),
    "Invalid answers": share(check.invalidAnswers, check.calls),
    "Units left out": whole(check.unitsLeftOut),
    Failed: whole(check.failed),
    "No primary outcome": result.spec.primary.map((name) => whole(check.missing[name] ?? 0)).join(" / "),
  }));
  const caption = `The positive control (${control}) must move the listeners, and one control must not differ from another (those p are corrected). Shares are in percentage points.`;
  return [
    list(manipulations),
    table(caption, 3, controlRows),
    table("What could undermine each arm. A fallback delivered the original words.", 1, armRows),
  ];
}

export function sensitivityTables(result: StudyResult, all: readonly Sensitivity[]): Table[] {
  return all.map((sensitivity) => {
    const outcome = outcomeNamed(result, sensitivity.outcome);
    const caption = `${printed(sensitivity)}: ${outcome.label.toLowerCase()} (${UNITS[outcome.scale]}). No p is corrected.`;
    const rows = sensitivity.variants.map((variant) => ({
      Analysis: variant.label,
      ...figuresOf(variant, outcome),
      ...sizesOf(variant, result),
    }));
    return table(caption, 1, rows);
  });
}

function usd(amount: number | null): string {
  if (amount === null) return "unknown";
  return amount > 0 && amount < 0.01 ? "< 0.01" : amount.toFixed(2);
}

export function costTable({ spec, counts, spend, callsPerReplay }: StudyResult): Table {
  const rows = [
    ["Replays", whole(counts.replays)],
    ["Model calls", whole(counts.modelCalls)],
    ["Calls in a replay", callsPerReplay?.toFixed(1) ?? NONE],
    ["Tokens in", whole(spend.promptTokens)],
    ["Of those, cached", whole(spend.cachedTokens)],
    ["Tokens out", whole(spend.completionTokens)],
    ["Cost in US$", usd(spend.ownUsd)],
    ...(spend.possibleUsd ? [["Possibly billed besides, in US$", usd(spend.possibleUsd)]] : []),
  ];
  const caption = `What the study took${spec.baseline ? ", apart from the games that it reused" : ""}.`;
  return { type: "table", caption, header: ["What", "Total"], rows, labels: 1 };
}

export function exampleTable(examples: readonly StoredRewrite[]): Table {
  const rows = examples.map(({ arm, verdict, original, delivered }) => ({
    Arm: arm,
    Gate: verdict,
    Original: original,
    Delivered: delivered,
  }));
  return table("Rewrites drawn at random, with the study's seed.", 4, rows);
}
