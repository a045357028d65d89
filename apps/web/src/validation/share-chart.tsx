import type { ReactNode } from "react";
import { Bar, BarChart, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, TOOLTIP } from "../charts/axes";
import { ChartFrame, swatch } from "../charts/chart-frame";
import { count, percent } from "../format/numbers";
import { label } from "../format/words";
import type { Column } from "../ui/table";

/** Each label with its colour, in the order of the bars. */
export type Palette = Record<string, string>;

export const STRATEGIES: Palette = {
  bald: "var(--grey)",
  positive: "var(--blue)",
  negative: "var(--orange)",
  off_record: "var(--good)",
  mixed: "var(--text)",
};

export interface Counted {
  group: string;
  counts: Record<string, number>;
}

interface Props {
  title: string;
  hint?: string;
  palette: Palette;
  rows: readonly Counted[];
  notes?: readonly string[];
}

export function countColumns<Row extends Pick<Counted, "counts">>(labels: readonly string[]): Column<Row>[] {
  return labels.map((name) => ({
    header: label(name),
    kind: "number",
    cell: ({ counts }) => count(counts[name] ?? 0),
  }));
}

export function ShareChart({ title, hint, palette, rows, notes }: Props): ReactNode {
  const labels = Object.keys(palette);
  const filled = rows.map(({ group, counts }) => {
    const all = Object.fromEntries(labels.map((name) => [name, counts[name] ?? 0]));
    return { group, all, total: Object.values(all).reduce((sum, value) => sum + value, 0) };
  });
  const bars = filled.map(({ group, all, total }) => ({ ...all, group: `${group} (${count(total)})` }));
  return (
    <ChartFrame
      title={title}
      hint={hint}
      legend={Object.entries(palette).map(([name, colour]) => [label(name), swatch(colour)])}
      notes={notes}
      rows={() => filled.map(({ group, all }) => ({ group, ...all }))}
    >
      {(width) => (
        <BarChart
          layout="vertical"
          stackOffset="expand"
          width={width}
          height={34 * bars.length + 34}
          data={bars}
          margin={{ right: 18 }}
          accessibilityLayer={false}
        >
          <XAxis {...AXIS} type="number" tickFormatter={(value) => percent(value, 0)} />
          <YAxis {...AXIS} type="category" dataKey="group" width="auto" axisLine={false} interval={0} />
          <Tooltip {...TOOLTIP} />
          {labels.map((name) => (
            <Bar
              key={name}
              dataKey={name}
              name={label(name)}
              stackId="share"
              fill={palette[name]}
              stroke="var(--surface)"
              maxBarSize={22}
              isAnimationActive={false}
            />
          ))}
        </BarChart>
      )}
    </ChartFrame>
  );
}
