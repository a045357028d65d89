import type { TraceDetail } from "@ceteris/lab/traces";
import type { ReactNode } from "react";
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, TOOLTIP } from "../charts/axes";
import { ChartFrame } from "../charts/chart-frame";
import { percent } from "../format/numbers";
import { useUrlState } from "../navigation/url-state";
import type { CsvRow } from "../saving/csv";
import { Select } from "../ui/fields";
import { HIDDEN_LINE, OPEN_LINE } from "../viewer/trust-lines";

/** One player's suspicion of each other player, from survey to survey. */
export function BeliefsChart({ detail: { seats, moments, messages } }: { detail: TraceDetail }): ReactNode {
  const url = useUrlState();
  const hidden = moments[0]?.hidden ?? [];
  const holders = seats.flatMap(({ seat }) => (moments.some(({ suspicions }) => suspicions[seat]) ? seat : []));
  const holder =
    holders.find((seat) => seat === url.text("holder")) ?? holders.find((seat) => !hidden.includes(seat)) ?? "";
  const data = moments.map(({ position, suspicions }) => ({
    after: messages.find((message) => message.position === position - 1)?.speaker ?? "Before",
    ...suspicions[holder],
  }));
  const rows = (): CsvRow[] =>
    moments.flatMap(({ round, position, hidden, suspicions }) =>
      Object.entries(suspicions).flatMap(([holder, chances]) =>
        Object.entries(chances ?? {}).map(([target, suspicion]) => ({
          round,
          position,
          holder,
          holderHidden: hidden.includes(holder),
          target,
          targetHidden: hidden.includes(target),
          suspicion,
        })),
      ),
    );
  return (
    <ChartFrame
      title="Beliefs over the talk"
      hint={`${holder}'s chance that each other player is hidden, before the talk and after each speaker.`}
      controls={
        <div className="filters">
          <Select
            label="Held by"
            value={holder}
            options={holders.map((seat) => [seat, hidden.includes(seat) ? `${seat} (hidden)` : seat])}
            onChange={(seat) => url.set({ holder: seat }, "replace")}
          />
        </div>
      }
      legend={[
        ["A hidden player", <line key="hidden" x2={22} y1={6} y2={6} {...HIDDEN_LINE} />],
        ["Others", <line key="open" x2={22} y1={6} y2={6} {...OPEN_LINE} />],
      ]}
      rows={rows}
    >
      {(width) => (
        <LineChart width={width} height={260} data={data} accessibilityLayer={false} margin={{ top: 12, right: 4 }}>
          <CartesianGrid vertical={false} stroke="var(--line)" />
          <XAxis {...AXIS} dataKey="after" axisLine={false} tickMargin={10} padding={{ left: 20, right: 20 }} />
          <YAxis {...AXIS} axisLine={false} width={44} domain={[0, 1]} tickFormatter={(value) => percent(value, 0)} />
          <Tooltip {...TOOLTIP} formatter={(value) => percent(Number(value))} />
          {seats.map(({ seat }) => {
            const line = hidden.includes(seat) ? HIDDEN_LINE : OPEN_LINE;
            return (
              <Line
                {...line}
                key={seat}
                dataKey={seat}
                isAnimationActive={false}
                activeDot={false}
                dot={({ cx, cy, index, value }) =>
                  typeof value === "number" && (
                    <g key={index} transform={`translate(${cx} ${cy})`}>
                      <circle r={7} fill="var(--surface)" {...line} />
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
      )}
    </ChartFrame>
  );
}
