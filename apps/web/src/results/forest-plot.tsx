import type { OutcomeInfo } from "@ceteris/engine";
import type { ReactNode } from "react";
import { ReferenceArea, ReferenceLine, Scatter, ScatterChart, XAxis, YAxis } from "recharts";
import { AXIS, axisTitle, spanOf, ticksOver } from "../charts/axes";
import { ChartFrame, type Key, swatch } from "../charts/chart-frame";
import { axisTick, differenceUnit, distance, level } from "../format/numbers";
import { effectLabel } from "../format/words";
import { Tag } from "../ui/tags";
import { type ForestLayout, type ForestRow, ForestRows, PublishedMark } from "./forest-rows";
import { survives } from "./verdict";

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

const AXIS_HEIGHT = 42;
const NUMBERS_WIDTH = 420;
const CHARACTER = 7.2;
const MARGIN = { stroke: "var(--grey)", strokeDasharray: "3 3" };
const DRIFT_OPACITY = 0.16;

function Point({ cx, cy, filled }: { cx?: number; cy?: number; filled: boolean }): ReactNode {
  return (
    <circle
      cx={cx}
      cy={cy}
      r={4.5}
      stroke="var(--blue)"
      strokeWidth={2}
      fill={filled ? "var(--blue)" : "var(--surface)"}
    />
  );
}

function layoutOf(width: number, rows: readonly ForestRow[]): ForestLayout {
  const wide = width >= 860;
  const longest = Math.max(...rows.map(({ effect }) => effectLabel(effect).length));
  const nameLength = wide ? Math.min(longest, Math.floor(width / 3.5 / CHARACTER)) : Math.floor(width / CHARACTER);
  return { width, wide, rowHeight: wide ? 34 : 92, nameLength };
}

export function ForestPlot({
  outcome,
  rows,
  control,
  drift,
  threshold,
  margin: bound,
  exploratory,
  notes,
}: Props): ReactNode {
  const { scale } = outcome;
  const values = rows.flatMap(({ effect, published }) => [
    effect.estimate ?? 0,
    ...(effect.ci ?? []),
    ...(published?.ci ?? []),
  ]);
  const points = rows.flatMap(({ effect }, index) =>
    effect.estimate === null
      ? []
      : [{ estimate: effect.estimate, row: index + 0.5, filled: survives(effect, outcome, threshold) }],
  );
  const legend: Key[] = [
    [`Corrected p ≤ ${Number(threshold.toPrecision(3))}`, <Point key="found" cx={11} cy={6} filled />],
    ["No clear effect", <Point key="unclear" cx={11} cy={6} filled={false} />],
  ];
  if (outcome.caution)
    legend.splice(0, 2, ["Estimate, with no verdict", <Point key="none" cx={11} cy={6} filled={false} />]);
  if (drift !== null)
    legend.push([
      `Control drift, ±${distance(drift, scale)}: how far one replay moves with no rewriting`,
      swatch("var(--grey)", DRIFT_OPACITY * 2),
    ]);
  const bounds = bound === undefined ? [] : [-bound, bound];
  if (bound !== undefined)
    legend.push([
      `The margin, ±${distance(bound, scale)}`,
      <line key="margin" x1={11} x2={11} y1={0} y2={12} {...MARGIN} />,
    ]);
  if (rows.some(({ published }) => published))
    legend.push(["The paper", <PublishedMark key="paper" x={11} y={6} from={0} to={22} />]);

  return (
    <ChartFrame
      title={outcome.label}
      hint={`${outcome.meaning} Control mean: ${level(control, scale)}.`}
      tags={<Tag tone={exploratory ? "warn" : "info"}>{exploratory ? "Exploratory" : "Primary"}</Tag>}
      legend={legend}
      notes={outcome.caution ? [outcome.caution, ...notes] : notes}
    >
      {(width) => {
        const layout = layoutOf(width, rows);
        const ticks = ticksOver([...values, ...bounds, drift ?? 0, -(drift ?? 0)], layout.wide ? 8 : 5);
        const margin = layout.wide
          ? { top: 22, left: layout.nameLength * CHARACTER + 28, right: NUMBERS_WIDTH, bottom: 0 }
          : { top: 0, left: 16, right: 16, bottom: 0 };
        // A narrow plot has text between its intervals, so the band and the zero line break there.
        const bands = layout.wide ? [[0, rows.length]] : rows.map((_, index) => [index + 0.4, index + 0.68]);
        return (
          <ScatterChart
            width={width}
            height={margin.top + rows.length * layout.rowHeight + AXIS_HEIGHT}
            margin={margin}
            accessibilityLayer={false}
          >
            <XAxis
              {...AXIS}
              type="number"
              dataKey="estimate"
              height={AXIS_HEIGHT}
              domain={spanOf(ticks)}
              allowDataOverflow={points.length === 0}
              ticks={ticks}
              tickFormatter={(value) => axisTick(value, scale)}
              label={axisTitle(`Difference (${differenceUnit(scale)})`)}
            />
            <YAxis
              hide
              reversed
              type="number"
              dataKey="row"
              domain={[0, rows.length]}
              allowDataOverflow={points.length === 0}
            />
            {bands.map(([from, to]) => (
              <g key={from}>
                {drift ? (
                  <ReferenceArea
                    x1={-drift}
                    x2={drift}
                    y1={from}
                    y2={to}
                    zIndex={-50}
                    fill="var(--grey)"
                    fillOpacity={DRIFT_OPACITY}
                  />
                ) : null}
                <ReferenceLine
                  segment={[
                    { x: 0, y: from },
                    { x: 0, y: to },
                  ]}
                  zIndex={-40}
                  stroke="var(--grey)"
                />
                {bounds.map((x) => (
                  <ReferenceLine
                    key={x}
                    segment={[
                      { x, y: from },
                      { x, y: to },
                    ]}
                    zIndex={-40}
                    {...MARGIN}
                  />
                ))}
              </g>
            ))}
            <ForestRows rows={rows} outcome={outcome} layout={layout} />
            <Scatter
              data={points}
              isAnimationActive={false}
              shape={({ cx, cy, payload }) => <Point cx={cx} cy={cy} filled={payload.filled} />}
            />
          </ScatterChart>
        );
      }}
    </ChartFrame>
  );
}
