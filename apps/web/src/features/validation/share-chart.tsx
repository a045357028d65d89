import type { ReactNode } from "react";
import { CHARACTER, ChartFrame, LINE, SHARE_TICKS, swatch } from "../../charts";
import { count, label, percent, wrap } from "../../format";
import type { Column } from "../../ui";

/** Each label with its colour, in the order of the bars. */
type Palette = Record<string, string>;

export const STRATEGIES: Palette = {
  bald: "var(--grey)",
  positive: "var(--blue)",
  negative: "var(--orange)",
  off_record: "var(--good)",
  mixed: "var(--text)",
};

interface Counted {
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

const BAR = 20;

interface BarsProps {
  rows: readonly { group: string; all: Record<string, number>; total: number }[];
  palette: Palette;
  width: number;
}

/** Each name stands above its bar, where a long one has room. */
function StackedBars({ rows, palette, width }: BarsProps): ReactNode {
  let y = 0;
  const bars = rows.map(({ group, all, total }) => {
    const lines = wrap(`${group} (${count(total)})`, width / CHARACTER);
    const top = y + lines.length * LINE + 2;
    y = top + BAR + 6;
    const sizes = Object.values(all).map((value) => (width * value) / Math.max(1, total));
    return (
      <g key={group} transform={`translate(0 ${top})`}>
        {lines.map((line, at) => (
          <text key={line} y={(at + 1 - lines.length) * LINE - 5}>
            {line}
          </text>
        ))}
        {Object.entries(all).map(([name, value], at) => (
          <rect
            key={name}
            x={sizes.slice(0, at).reduce((sum, size) => sum + size, 0)}
            width={sizes[at]}
            height={BAR}
            fill={palette[name]}
            stroke="var(--surface)"
          >
            <title>{`${label(name)}: ${count(value)}`}</title>
          </rect>
        ))}
      </g>
    );
  });
  return (
    <svg width={width} height={y + LINE} role="img" aria-label={rows.map(({ group }) => group).join(", ")}>
      {bars}
      {SHARE_TICKS.map((share) => (
        <text
          key={share}
          x={share * width}
          y={y + 10}
          textAnchor={share === 0 ? "start" : share === 1 ? "end" : "middle"}
        >
          {percent(share, 0)}
        </text>
      ))}
    </svg>
  );
}

export function ShareChart({ title, hint, palette, rows, notes }: Props): ReactNode {
  const labels = Object.keys(palette);
  const filled = rows.map(({ group, counts }) => {
    const all = Object.fromEntries(labels.map((name) => [name, counts[name] ?? 0]));
    return { group, all, total: Object.values(all).reduce((sum, value) => sum + value, 0) };
  });
  return (
    <ChartFrame
      title={title}
      hint={hint}
      legend={Object.entries(palette).map(([name, colour]) => [label(name), swatch(colour)])}
      notes={notes}
      rows={() => filled.map(({ group, all }) => ({ group, ...all }))}
    >
      {(width) => <StackedBars rows={filled} palette={palette} width={width} />}
    </ChartFrame>
  );
}
