import type { Chart } from "@ceteris/features/power";
import type { ReactNode } from "react";
import { IntervalChart, type IntervalPlot, type IntervalRow, KEYS, type Key } from "../../charts";
import { percent } from "../../format";

export function CalibrationChart({ chart, source }: { chart: Chart; source: string }): ReactNode {
  const { title, hint, target, ticks, groups } = chart;
  const rows = groups.flatMap(({ name: group, dots }) =>
    dots.map(({ label: name, share, ci, predicted }): IntervalRow => {
      const reference = predicted === undefined ? undefined : { estimate: predicted };
      return { group, name, estimate: share, ci, reference, cells: [percent(share)] };
    }),
  );
  const legend: Key[] = [
    ["Measured, with its exact 95% interval", KEYS.filled],
    [percent(target, 0), KEYS.guide],
  ];
  if (rows.some(({ reference }) => reference)) legend.push(["The planner's prediction", KEYS.reference]);
  const plot: IntervalPlot = { rows, ticks, tick: (share) => percent(share, 0), guides: [target] };
  return <IntervalChart title={title} hint={hint} legend={legend} notes={[source]} plots={[plot]} />;
}
