import type { ReactNode } from "react";
import {
  Bar,
  CartesianGrid,
  ComposedChart,
  Line,
  ReferenceLine,
  Tooltip,
  XAxis,
  type XAxisProps,
  YAxis,
} from "recharts";
import { percent } from "../format";
import { SHARE_TICKS, spanOf } from "./axes";
import { swatch } from "./chart-frame";
import { HIDDEN_LINE, OPEN_LINE } from "./seat-marks";

const FAINT = { fill: "var(--muted)" };
const AXIS = { stroke: "var(--edge)", tickLine: false, axisLine: false, tick: { style: FAINT } } as const;
const TOOLTIP = {
  isAnimationActive: false,
  cursor: { stroke: "var(--edge)" },
  contentStyle: { background: "var(--surface)", border: "1px solid var(--edge)", borderRadius: 6, padding: "4px 10px" },
  itemStyle: { color: "var(--text)", padding: 0 },
} as const;

interface Props {
  width: number;
  height?: number;
  data: readonly object[];
  x: XAxisProps;
  xTitle?: string;
  /** Of the upright axis, which by default is one of shares. */
  ticks?: readonly number[];
  tick?(value: number): string;
  /** How the tooltip shows a value, and the place along `x`. */
  value(value: number): string;
  place?(x: number): string;
  children: ReactNode;
}

/** The axes, grid and tooltip around bars or lines. */
export function Plot(props: Props): ReactNode {
  const {
    width,
    height = 230,
    data,
    x,
    xTitle,
    ticks = SHARE_TICKS,
    tick = (share) => percent(share, 0),
    value,
    place,
  } = props;
  const title = xTitle && {
    height: 44,
    label: { value: xTitle, position: "insideBottom", offset: 4, style: FAINT } as const,
  };
  return (
    <ComposedChart
      width={width}
      height={height}
      data={data}
      barGap={2}
      accessibilityLayer={false}
      margin={{ top: 12, right: 16 }}
    >
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis {...AXIS} {...title} {...x} />
      <YAxis {...AXIS} width={52} ticks={[...ticks]} domain={spanOf(ticks)} tickFormatter={tick} />
      <Tooltip
        {...TOOLTIP}
        formatter={(shown) => value(Number(shown))}
        labelFormatter={(at) => place?.(Number(at)) ?? at}
      />
      {spanOf(ticks)[0] <= 0 && <ReferenceLine y={0} stroke="var(--edge)" />}
      {props.children}
    </ComposedChart>
  );
}

const HOLLOW = { fill: "var(--sunken)", stroke: "var(--grey)", strokeWidth: 1.5 };

export const BAR_KEYS = {
  filled: swatch("var(--blue)"),
  hollow: <rect x={5} y={1} width={12} height={10} rx={2} {...HOLLOW} />,
};

/** A zero gets a sliver of a bar, so that it doesn't read as missing. */
export function Bars({ dataKey, name, hollow }: { dataKey: string; name: string; hollow?: boolean }): ReactNode {
  const look = hollow ? HOLLOW : { fill: "var(--blue)" };
  return (
    <Bar
      {...look}
      dataKey={dataKey}
      name={name}
      minPointSize={(value) => (value === 0 ? 2 : 0)}
      maxBarSize={24}
      isAnimationActive={false}
    />
  );
}

interface SeatProps {
  seat: string;
  hidden: boolean;
  /** How far to the side the mark at an index is moved. */
  offset?(index: number): number;
}

/** One player's line, marked with the number of their seat. */
export function SeatLine({ seat, hidden, offset }: SeatProps): ReactNode {
  const line = hidden ? HIDDEN_LINE : OPEN_LINE;
  return (
    <Line
      {...line}
      dataKey={seat}
      isAnimationActive={false}
      activeDot={false}
      dot={({ cx, cy, index, value }) =>
        typeof value === "number" && (
          <g key={index} transform={`translate(${Number(cx) + (offset?.(index) ?? 0)} ${cy})`}>
            <circle r={7.5} fill="var(--surface)" {...line} />
            <text y={3.5} textAnchor="middle" fontSize={10} fontWeight={600}>
              {seat.slice(1)}
            </text>
          </g>
        )
      }
    />
  );
}
