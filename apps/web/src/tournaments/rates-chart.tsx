import type { Rate } from "@ceteris/study/tournament";
import type { ReactNode } from "react";
import { spanOf, ticksOver } from "../charts/axes";
import { ChartFrame } from "../charts/chart-frame";
import { level, percent } from "../format/numbers";
import { range, scaleOf, sliceLabel } from "./words";

interface Props {
  title: string;
  hint: string;
  /** Of one scale, with those of a slice together. */
  rates: readonly Rate[];
  notes: readonly string[];
}

const LINE = 22;
const CHARACTER = 7.2;
const NUMBERS_WIDTH = 180;
const MUTED = { fill: "var(--muted)" };

function cut(text: string, characters: number): string {
  return text.length > characters ? `${text.slice(0, characters - 1)}…` : text;
}

function Plot({ rates, width }: { rates: readonly Rate[]; width: number }): ReactNode {
  const scale = scaleOf(rates[0] as Rate);
  const ticks =
    scale === "share"
      ? [0, 0.25, 0.5, 0.75, 1]
      : ticksOver(
          rates.flatMap(({ estimate, ci }) => ci ?? estimate),
          5,
        );
  const [low, high] = spanOf(ticks);
  // A narrow chart has each interval below its name and figures.
  const wide = width >= 720;
  const room = Math.floor((wide ? width / 4 : width - NUMBERS_WIDTH) / CHARACTER);
  const nameLength = Math.min(room, Math.max(16, ...rates.map(({ entrant }) => entrant.length)));
  const [left, right] = wide ? [nameLength * CHARACTER + 32, width - NUMBERS_WIDTH - 16] : [16, width - 20];
  const x = (value: number): number => left + ((value - low) / (high - low)) * (right - left);
  let y = 0;
  const rows = rates.map((rate, index) => {
    const before = rates[index - 1];
    const heading = !before || sliceLabel(before) !== sliceLabel(rate) ? sliceLabel(rate) : null;
    const top = y + (heading ? LINE + 6 : 0) + LINE / 2;
    y = top + (wide ? LINE / 2 : LINE + 4);
    return { rate, heading, top, mark: wide ? top : top + 16 };
  });
  return (
    <svg width={width} height={y + LINE + 6} role="img" fill="var(--text)" dominantBaseline="central">
      <title>Each entrant's estimate, with its 95% interval</title>
      {ticks.map((tick) => (
        <g key={tick}>
          {(wide ? [[LINE, y + 4]] : rows.map(({ mark }) => [mark - 6, mark + 6])).map(([from, to]) => (
            <line key={from} x1={x(tick)} x2={x(tick)} y1={from} y2={to} stroke="var(--line)" />
          ))}
          <text x={x(tick)} y={y + 16} textAnchor="middle" style={MUTED}>
            {scale === "share" ? percent(tick, 0) : Number(tick.toFixed(4))}
          </text>
        </g>
      ))}
      {rows.map(({ rate: { entrant, estimate, ci }, heading, top, mark }) => (
        <g key={top}>
          {heading && (
            <text y={top - LINE} fontWeight={600}>
              {heading}
            </text>
          )}
          <text x={wide ? 12 : 0} y={top}>
            {cut(entrant, nameLength)}
          </text>
          {ci && <line x1={x(ci[0])} x2={x(ci[1])} y1={mark} y2={mark} stroke="var(--blue)" strokeWidth={2} />}
          <circle cx={x(estimate)} cy={mark} r={4.5} fill="var(--blue)" />
          <text x={width} y={top} textAnchor="end">
            {level(estimate, scale)} <tspan style={MUTED}>{range(ci, scale)}</tspan>
          </text>
        </g>
      ))}
    </svg>
  );
}

export function RatesChart({ title, hint, rates, notes }: Props): ReactNode {
  if (rates.length === 0) return null;
  return (
    <ChartFrame
      title={title}
      hint={hint}
      notes={notes}
      rows={() => rates.map(({ ci, ...rate }) => ({ ...rate, low: ci?.[0], high: ci?.[1] }))}
    >
      {(width) => <Plot rates={rates} width={width} />}
    </ChartFrame>
  );
}
