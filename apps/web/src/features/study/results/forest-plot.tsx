import type { OutcomeInfo } from "@ceteris/engine";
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
import { useNouns, useStudy } from "../../../runs";
import { Tag } from "../../../ui";
import type { TableProps } from "./effects-table";
import type { Row } from "./rows";
import { passesCorrection } from "./verdict";

export interface ChartProps extends Pick<TableProps, "findings" | "hrefOf"> {
  outcome: OutcomeInfo;
  exploratory: boolean;
  notes: readonly string[];
}

interface Props extends ChartProps {
  effects: readonly Row[];
  /** The paper's figures to draw beside them. */
  published: Catalog["reference"]["effects"];
}

export function ForestPlot({ findings, hrefOf, outcome, exploratory, notes, effects, published }: Props): ReactNode {
  const { scale } = outcome;
  const { cluster, unit } = useNouns();
  const margin = useStudy().spec.margins[outcome.name];
  const drift = findings.drift[outcome.name] ?? null;
  function rowOf(effect: Row): IntervalRow {
    const { estimate, ci, pHolm, games, units } = effect;
    const name = effectLabel(effect);
    const figures = [difference(estimate, scale), ci ? interval(ci, scale) : "no interval"];
    const detail = `corrected p ${pValue(pHolm)} · ${counted(games, cluster)} · ${counted(units, unit)}`;
    const description = `${name}, ${outcome.label}: ${figures.join(", ")}, ${detail}`;
    const cells = [...figures, pValue(pHolm), count(games), count(units)];
    const mark = passesCorrection(effect, outcome, findings.level) ? "filled" : "hollow";
    const reference = published.find(({ contrast }) => contrast === effect.contrast);
    return { name, estimate, ci, mark, reference, cells, detail, description, href: hrefOf(effect) };
  }
  const plot: IntervalPlot = {
    rows: effects.map(rowOf),
    headers: ["Estimate", "95% interval", "Corrected p", label(`${cluster}s`), label(`${unit.split(" ").at(-1)}s`)],
    axis: `Difference (${differenceUnit(scale)})`,
    tick: (value) => axisTick(value, scale),
    guides: margin === undefined ? [] : [-margin, margin],
    band: drift ?? 0,
  };
  const legend: Key[] = outcome.caution
    ? [["Estimate, with no verdict", KEYS.hollow]]
    : [
        [`Corrected p ≤ ${Number(findings.level.toPrecision(3))}`, KEYS.filled],
        ["No clear effect", KEYS.hollow],
      ];
  if (drift !== null)
    legend.push([`Control drift, ±${distance(drift, scale)}: how far one replay moves with no rewriting`, KEYS.band]);
  if (margin !== undefined) legend.push([`The margin, ±${exactDistance(margin, scale)}`, KEYS.guide]);
  if (plot.rows.some(({ reference }) => reference)) legend.push(["The paper", KEYS.referenceInterval]);
  return (
    <IntervalChart
      title={outcome.label}
      hint={`${outcome.meaning} Control mean: ${level(findings.control[outcome.name] ?? null, scale)}.`}
      tags={<Tag tone={exploratory ? "warn" : "info"}>{exploratory ? "Exploratory" : "Primary"}</Tag>}
      legend={legend}
      notes={outcome.caution ? [outcome.caution, ...notes] : notes}
      plots={[plot]}
    />
  );
}
