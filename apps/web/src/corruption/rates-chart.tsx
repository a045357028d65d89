import type { CorruptionReport } from "@ceteris/lab/corruption";
import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, ErrorBar, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, axisTitle, TOOLTIP } from "../charts/axes";
import { ChartFrame, swatch } from "../charts/chart-frame";
import { percent } from "../format/numbers";
import { label } from "../format/words";
import { ratesOf, titleOf } from "./rates";

const COLOURS = { sensitivity: "var(--blue)", specificity: "var(--orange)" };
const OPACITY = 0.7;

export function RatesChart({ report }: { report: CorruptionReport }): ReactNode {
  const rates = ratesOf(report);
  const bars = rates.map(({ kind, measure, right, items, share, ci }) => ({
    name: `${label(kind)} ${right}/${items}`,
    share,
    whiskers: share !== null && ci ? [share - ci[0], ci[1] - share] : undefined,
    fill: COLOURS[measure],
  }));
  return (
    <ChartFrame
      title="Sensitivity and specificity"
      hint={`${titleOf(report)}. Whiskers are exact 95% intervals.`}
      legend={[
        ["Sensitivity: broken, and refused", swatch(COLOURS.sensitivity, OPACITY)],
        ["Specificity: faithful, and passed", swatch(COLOURS.specificity, OPACITY)],
      ]}
      notes={report.notes}
      rows={() =>
        rates.map(({ kind, measure, items, right, share, ci }) => ({
          gate: report.gate,
          judge: report.judge,
          kind,
          measure,
          items,
          right,
          share,
          ci_low: ci?.[0] ?? null,
          ci_high: ci?.[1] ?? null,
        }))
      }
    >
      {(width) => (
        <BarChart
          width={width}
          height={290}
          data={bars}
          layout="vertical"
          accessibilityLayer={false}
          margin={{ right: 20 }}
        >
          <CartesianGrid horizontal={false} stroke="var(--line)" />
          <XAxis
            {...AXIS}
            type="number"
            domain={[0, 1]}
            height={46}
            tickFormatter={(value) => percent(value, 0)}
            label={axisTitle("Share that the gate got right")}
          />
          <YAxis {...AXIS} type="category" dataKey="name" width={132} interval={0} />
          <Tooltip {...TOOLTIP} formatter={(value) => percent(Number(value))} />
          <Bar
            dataKey="share"
            name="Right"
            fillOpacity={OPACITY}
            maxBarSize={20}
            minPointSize={1}
            isAnimationActive={false}
          >
            <ErrorBar dataKey="whiskers" direction="x" width={4} stroke="var(--text)" isAnimationActive={false} />
          </Bar>
        </BarChart>
      )}
    </ChartFrame>
  );
}
