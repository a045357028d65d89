import type { Seat } from "@ceteris/engine";
import type { ReactNode } from "react";
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, TOOLTIP } from "../charts/axes";
import type { Skin } from "./skins/skin";
import { meanTrust, type Reading } from "./trust";

interface Props {
  readings: readonly Reading[];
  seats: readonly Seat[];
  /** Seats known to be of the hidden camp. */
  hidden: readonly Seat[];
  ticks: readonly number[];
  skin: Skin;
  width: number;
}

export const OPEN_LINE = { stroke: "var(--blue)", strokeWidth: 1.5 };
export const HIDDEN_LINE = { stroke: "var(--orange)", strokeWidth: 1.5, strokeDasharray: "4 2" };

const DODGE = 16;

export function TrustLines({ readings, seats, hidden, ticks, skin, width }: Props): ReactNode {
  const [low, high] = [Math.min(...ticks), Math.max(...ticks)];
  const data = readings.map((reading) => ({
    when: skin.roundTitle(reading.round),
    ...Object.fromEntries(seats.map((seat) => [seat, meanTrust(reading, seat)])),
  }));

  /** Marks that would cover each other stand side by side, at their true heights. */
  function offset(reading: Reading, seat: Seat): number {
    const scored = seats.flatMap((other) =>
      meanTrust(reading, other) === null ? [] : [{ seat: other, score: meanTrust(reading, other) as number }],
    );
    const lanes: number[] = [];
    for (const mark of scored.sort((a, b) => a.score - b.score)) {
      const free = lanes.findIndex((last) => mark.score - last > (high - low) / 11);
      const lane = free < 0 ? lanes.length : free;
      if (mark.seat === seat) return Math.ceil(lane / 2) * (lane % 2 ? DODGE : -DODGE);
      lanes[lane] = mark.score;
    }
    return 0;
  }

  return (
    <LineChart width={width} height={220} data={data} accessibilityLayer={false} margin={{ top: 12, right: 4 }}>
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis {...AXIS} dataKey="when" axisLine={false} tickMargin={10} padding={{ left: 50, right: 50 }} />
      <YAxis {...AXIS} axisLine={false} width={32} domain={[low, high]} ticks={[...ticks]} />
      <Tooltip {...TOOLTIP} formatter={(value) => Number(value).toFixed(1)} />
      {seats.map((seat) => {
        const line = hidden.includes(seat) ? HIDDEN_LINE : OPEN_LINE;
        return (
          <Line
            {...line}
            key={seat}
            dataKey={seat}
            isAnimationActive={false}
            activeDot={false}
            dot={({ cx, cy, index, value }) =>
              value !== null && (
                <g key={index} transform={`translate(${Number(cx) + offset(readings[index] as Reading, seat)} ${cy})`}>
                  <circle r={7.5} fill="var(--surface)" {...line} />
                  <text y={3.5} textAnchor="middle" fontSize={10} fontWeight={600}>
                    {seat.slice(1)}
                  </text>
                </g>
              )
            }
          />
        );
      })}
    </LineChart>
  );
}
