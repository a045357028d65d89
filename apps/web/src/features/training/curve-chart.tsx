import type { Curve, TrainingDetail } from "@ceteris/features/training";
import type { ReactNode } from "react";
import { Line } from "recharts";
import { ChartFrame, Plot, SHARE_TICKS, stroke, ticksOver } from "../../charts";
import { percent } from "../../format";
import type { CsvRow } from "../../saving/csv";

/** Each differs from the others in more than its colour. */
const STROKES = [
  { stroke: "var(--blue)", strokeWidth: 2.5 },
  { stroke: "var(--orange)", strokeWidth: 1.5, strokeDasharray: "7 3" },
  { stroke: "var(--good)", strokeWidth: 1.5, strokeDasharray: "2 2" },
  { stroke: "var(--grey)", strokeWidth: 1.25 },
  { stroke: "var(--grey)", strokeWidth: 2.5, strokeDasharray: "10 4" },
];
const MOST_DOTS = 30;
/** One batch is a few games, so a long run is drawn as a moving mean over this share of its steps. */
const SMOOTHING = 1 / 6;
const WIDEST_WINDOW = 20;

/** Nothing, until the run has reported one of the curve's metrics. */
export function CurveChart({ curve, detail }: { curve: Curve; detail: TrainingDetail }): ReactNode {
  const { metrics, steps } = detail;
  const lines = Object.entries(curve.lines)
    .map(([key, name], index) => ({
      key,
      name,
      look: STROKES[index % STROKES.length],
      last: metrics.findLastIndex(({ values }) => typeof values[key] === "number"),
    }))
    .filter(({ last }) => last >= 0);
  if (lines.length === 0) return null;
  const span = Math.min(WIDEST_WINDOW, Math.ceil(steps * SMOOTHING));
  const meanAt = (index: number, key: string): number | undefined => {
    // A line ends with its stage, such as imitation.
    if (index > (lines.find((line) => line.key === key)?.last as number)) return undefined;
    const known = metrics.slice(Math.max(0, index + 1 - span), index + 1).flatMap(({ values }) => values[key] ?? []);
    return known.length === 0 ? undefined : known.reduce((sum, value) => sum + value, 0) / known.length;
  };
  const table = (valueAt: typeof meanAt): CsvRow[] =>
    metrics.map(({ step }, index) => ({
      step,
      ...Object.fromEntries(lines.map(({ key }) => [key, valueAt(index, key)])),
    }));
  const data = table(meanAt);
  const drawn = metrics.flatMap(({ values }) => lines.flatMap(({ key }) => values[key] ?? []));
  const isShare = curve.scale === "share";
  const ticks = isShare ? SHARE_TICKS : ticksOver(drawn);
  const shown = (value: number): string => (isShare ? percent(value, 0) : `${Number(value.toPrecision(3))}`);
  return (
    <ChartFrame
      title={curve.title}
      legend={lines.map(({ name, look }) => [name, stroke({ ...look })])}
      notes={span > 1 ? [`Each point is the mean of the last ${span} steps. The CSV has each step.`] : []}
      rows={() => table((index, key) => metrics[index]?.values[key] ?? undefined)}
    >
      {(width) => (
        <Plot
          width={width}
          data={data}
          x={{ dataKey: "step", type: "number", domain: [0, steps], allowDecimals: false }}
          xTitle="Step"
          ticks={ticks}
          tick={shown}
          value={shown}
          place={(step) => `Step ${step}`}
        >
          {lines.map(({ key, name, look }) => (
            <Line
              {...look}
              key={key}
              name={name}
              dataKey={key}
              connectNulls
              isAnimationActive={false}
              dot={data.length <= MOST_DOTS && { r: 2.5, fill: look?.stroke, strokeWidth: 0 }}
            />
          ))}
        </Plot>
      )}
    </ChartFrame>
  );
}
