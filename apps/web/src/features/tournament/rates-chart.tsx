import type { Rate } from "@ceteris/features/tournament";
import type { ReactNode } from "react";
import { IntervalChart, type IntervalPlot, SHARE_TICKS } from "../../charts";
import { axisTick, level, levelInterval, percent } from "../../format";
import { scaleOf, sliceLabel } from "./words";

interface Props {
  title: string;
  hint: string;
  /** Of one scale, with those of a slice together. */
  rates: readonly Rate[];
  notes: readonly string[];
}

export function RatesChart({ title, hint, rates, notes }: Props): ReactNode {
  if (rates.length === 0) return null;
  const scale = scaleOf(rates[0] as Rate);
  const plot: IntervalPlot = {
    rows: rates.map((rate) => ({
      name: rate.entrant,
      group: sliceLabel(rate),
      estimate: rate.estimate,
      ci: rate.ci,
      cells: [level(rate.estimate, scale), levelInterval(rate.ci, scale)],
    })),
    ticks: scale === "share" ? SHARE_TICKS : undefined,
    tick: (value) => (scale === "share" ? percent(value, 0) : axisTick(value, scale).replace("+", "")),
  };
  return (
    <IntervalChart
      plots={[plot]}
      title={title}
      hint={hint}
      notes={notes}
      rows={() => rates.map(({ ci, ...rate }) => ({ ...rate, low: ci?.[0], high: ci?.[1] }))}
    />
  );
}
