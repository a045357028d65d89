import type { ReactNode } from "react";
import { IntervalChart, type IntervalRow, KEYS, type Key } from "../../../charts";
import {
  axisTick,
  difference,
  differenceUnit,
  effectLabel,
  exactDistance,
  interval,
  MISSING,
  pValue,
} from "../../../format";
import { useStudy } from "../../../runs";
import { Tag } from "../../../ui";
import type { ChartProps } from "./forest-plot";
import type { Row } from "./rows";
import { passesCorrection, VERDICTS } from "./verdict";

type Props = ChartProps & { factor: string };

/** The interaction of the arms with one factor: each effect at each level, and under them their differences. */
export function ModerationChart({ findings, hrefOf, factor, outcome, exploratory, notes }: Props): ReactNode {
  const { scale } = outcome;
  const margin = useStudy().spec.margins[outcome.name];
  const isOwn = (row: Pick<Row, "factor" | "outcome">): boolean =>
    row.factor === factor && row.outcome === outcome.name;
  const [atLevels, moderations] = [findings.effectsByLevel.filter(isOwn), findings.moderations.filter(isOwn)];
  const groupOf = ({ contrast, model }: Pick<Row, "contrast" | "model">): string =>
    effectLabel({ contrast, model: atLevels[0]?.isModel ? undefined : model });
  function drawn(row: Row): IntervalRow {
    const { estimate, ci, pHolm, level, reference } = row;
    const verdict = row.verdict ? VERDICTS[row.verdict][0] : MISSING;
    const figures = [difference(estimate, scale), ci ? interval(ci, scale) : "no interval"];
    const detail = `corrected p ${pValue(pHolm)} · ${verdict}`;
    return {
      group: groupOf(row),
      name: reference ? `${level} − ${reference}` : `at ${level}`,
      estimate,
      ci,
      mark: reference ? "diamond" : passesCorrection(row, outcome, findings.level) ? "filled" : "hollow",
      cells: [...figures, pValue(pHolm), verdict],
      detail,
      description: `${effectLabel(row)}, ${outcome.label}: ${figures.join(", ")}, ${detail}`,
      href: hrefOf(row),
    };
  }
  const all = [...atLevels, ...moderations].map(drawn);
  const rows = [...new Set(all.map(({ group }) => group))].flatMap((group) => all.filter((row) => row.group === group));
  const legend: Key[] = [
    [`An effect with a corrected p ≤ ${Number(findings.level.toPrecision(3))}`, KEYS.filled],
    ["No clear effect", KEYS.hollow],
  ];
  if (moderations.length > 0) legend.push(["The moderation: one effect minus the other", KEYS.diamond]);
  if (margin !== undefined) legend.push([`The margin, ±${exactDistance(margin, scale)}`, KEYS.guide]);
  const sentences = findings.sentences.filter(isOwn).map((sentence) => `${groupOf(sentence)}. ${sentence.text}`);
  return (
    <IntervalChart
      title={`${outcome.label}, by ${factor}`}
      hint="That an effect is found at one level and not at another does not show that they differ. Only the moderation tests that, and only on a primary outcome."
      tags={<Tag tone={exploratory ? "warn" : "info"}>{exploratory ? "Exploratory" : "Primary"}</Tag>}
      legend={legend}
      notes={[...sentences, ...notes]}
      plots={[
        {
          rows,
          headers: ["Estimate", "95% interval", "Corrected p", "Verdict"],
          axis: `Difference (${differenceUnit(scale)})`,
          tick: (value) => axisTick(value, scale),
          guides: margin === undefined ? [] : [-margin, margin],
        },
      ]}
    />
  );
}
