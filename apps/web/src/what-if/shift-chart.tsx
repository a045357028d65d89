import type { Shift } from "@ceteris/lab";
import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, TOOLTIP } from "../charts/axes";
import { ChartFrame, swatch } from "../charts/chart-frame";
import { level, percent, type Scale } from "../format/numbers";

interface Props {
  title: string;
  hint: string;
  scale: Scale;
  seats: readonly (Shift & { seat: string; role: string })[];
}

const HOLLOW = { fill: "var(--sunken)", stroke: "var(--grey)", strokeWidth: 1.5 };

/** A zero gets a sliver of a bar, so that it doesn't read as missing. */
const sliver = (value: number | null | undefined): number => (value === 0 ? 2 : 0);

export function ShiftChart({ title, hint, scale, seats }: Props): ReactNode {
  const share = scale === "share";
  // Recharts copies a datum's keys to its bar, where a player's `role` would become an ARIA role.
  const bars = seats.flatMap(({ seat, control, edited }) =>
    control === null && edited === null ? [] : [{ seat, control, edited }],
  );
  return (
    <ChartFrame
      title={title}
      hint={hint}
      legend={[
        ["Control", <rect key="control" x={5} y={1} width={12} height={10} rx={2} {...HOLLOW} />],
        ["Edited", swatch("var(--blue)")],
      ]}
      notes={["One situation, and not a general effect."]}
      rows={() => seats.map((seat) => ({ ...seat }))}
    >
      {(width) => (
        <BarChart
          width={width}
          height={210}
          data={bars}
          accessibilityLayer={false}
          margin={{ top: 8, right: 4 }}
          barGap={3}
        >
          <CartesianGrid vertical={false} stroke="var(--line)" />
          <XAxis {...AXIS} dataKey="seat" />
          <YAxis
            {...AXIS}
            axisLine={false}
            width={44}
            domain={share ? [0, 1] : undefined}
            tickFormatter={(value) => (share ? percent(value, 0) : String(value))}
          />
          <Tooltip {...TOOLTIP} formatter={(value) => level(Number(value), scale)} />
          <Bar
            dataKey="control"
            name="Control"
            {...HOLLOW}
            minPointSize={sliver}
            maxBarSize={24}
            isAnimationActive={false}
          />
          <Bar
            dataKey="edited"
            name="Edited"
            fill="var(--blue)"
            minPointSize={sliver}
            maxBarSize={24}
            isAnimationActive={false}
          />
        </BarChart>
      )}
    </ChartFrame>
  );
}
