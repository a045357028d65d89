import type { OutcomeInfo } from "@ceteris/engine";
import type { Estimated } from "@ceteris/experiment";
import type { Catalog } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { IntervalChart, type IntervalPlot, type IntervalRow, KEYS, type Key } from "../../../charts";
import {
  axisTick,
  count,
  counted,
  difference,
  differenceUnit,
  distance,
  effectLabel,
  exactDistance,
  interval,
  label,
  level,
  pValue,
} from "../../../format";
import { useNouns } from "../../../runs";
import { Tag } from "../../../ui";
import { passesCorrection } from "./verdict";

interface ForestRow {
  effect: Estimated;
  href: string;
  published: Catalog["reference"]["effects"][number] | undefined;
}

interface Props {
  outcome: OutcomeInfo;
  rows: readonly ForestRow[];
  control: number | null;
  drift: number | null;
  /** What a corrected p must not exceed. */
  threshold: number;
  margin: number | undefined;
  exploratory: boolean;
  notes: readonly string[];
}

export function ForestPlot(props: Props): ReactNode {
  const { outcome, rows, control, drift, threshold, margin, exploratory, notes } = props;
  const { scale } = outcome;
  const { cluster, unit } = useNouns();
  function rowOf({ effect, href, published }: ForestRow): IntervalRow {
    const { estimate, ci, pHolm, games, units } = effect;
    const name = effectLabel(effect);
    const figures = [difference(estimate, scale), ci ? interval(ci, scale) : "no interval"];
    const detail = `corrected p ${pValue(pHolm)} · ${counted(games, cluster)} · ${counted(units, unit)}`;
    const description = `${name}, ${outcome.label}: ${figures.join(", ")}, ${detail}`;
    const cells = [...figures, pValue(pHolm), count(games), count(units)];
    const mark = passesCorrection(effect, outcome, threshold) ? "filled" : "hollow";
    return { name, estimate, ci, mark, reference: published, cells, detail, description, href };
  }
  const plot: IntervalPlot = {
    rows: rows.map(rowOf),
    headers: ["Estimate", "95% interval", "Corrected p", label(`${cluster}s`), label(`${unit.split(" ").at(-1)}s`)],
    axis: `Difference (${differenceUnit(scale)})`,
    tick: (value) => axisTick(value, scale),
    guides: margin === undefined ? [] : [-margin, margin],
    band: drift ?? 0,
  };
  const legend: Key[] = outcome.caution
    ? [["Estimate, with no verdict", KEYS.hollow]]
    : [
        [`Corrected p ≤ ${Number(threshold.toPrecision(3))}`, KEYS.filled],
        ["No clear effect", KEYS.hollow],
      ];
  if (drift !== null)
    legend.push([`Control drift, ±${distance(drift, scale)}: how far one replay moves with no rewriting`, KEYS.band]);
  if (margin !== undefined) legend.push([`The margin, ±${exactDistance(margin, scale)}`, KEYS.guide]);
  if (rows.some(({ published }) => published)) legend.push(["The paper", KEYS.referenceInterval]);
  return (
    <IntervalChart
      title={outcome.label}
      hint={`${outcome.meaning} Control mean: ${level(control, scale)}.`}
      tags={<Tag tone={exploratory ? "warn" : "info"}>{exploratory ? "Exploratory" : "Primary"}</Tag>}
      legend={legend}
      notes={outcome.caution ? [outcome.caution, ...notes] : notes}
      plots={[plot]}
    />
  );
}
