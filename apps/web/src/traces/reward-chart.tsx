import type { TraceDetail } from "@ceteris/lab/traces";
import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, spanOf, TOOLTIP, ticksOver } from "../charts/axes";
import { ChartFrame, swatch } from "../charts/chart-frame";
import { axisTick, difference } from "../format/numbers";

const HOLLOW = { fill: "var(--sunken)", stroke: "var(--grey)", strokeWidth: 1.5 };

export function RewardChart({ detail: { messages } }: { detail: TraceDetail }): ReactNode {
  const bars = messages.map(({ speaker, speakerHidden, reward, ownPart }) => ({
    speaker: `${speaker}${speakerHidden ? "*" : ""}`,
    reward,
    ownPart,
  }));
  const ticks = ticksOver(
    bars.flatMap(({ reward, ownPart }) => [reward ?? 0, ownPart ?? 0]),
    5,
  );
  return (
    <ChartFrame
      title="Speaking reward"
      hint="For each message in turn: the listeners' shifts towards the truth, summed, in percentage points. It is negated for a hidden speaker (*)."
      legend={[
        ["Listeners", swatch("var(--blue)")],
        ["The speaker's own part", <rect key="own" x={5} y={1} width={12} height={10} rx={2} {...HOLLOW} />],
      ]}
      notes={["One game, and one answer to each survey: a small shift may be noise."]}
    >
      {(width) => (
        <BarChart
          width={width}
          height={230}
          data={bars}
          accessibilityLayer={false}
          margin={{ top: 8, right: 4 }}
          barGap={2}
        >
          <CartesianGrid vertical={false} stroke="var(--line)" />
          <XAxis {...AXIS} dataKey="speaker" axisLine={false} />
          <YAxis
            {...AXIS}
            axisLine={false}
            width={44}
            ticks={ticks}
            domain={spanOf(ticks)}
            tickFormatter={(value) => axisTick(value, "share")}
          />
          <ReferenceLine y={0} stroke="var(--edge)" />
          <Tooltip {...TOOLTIP} formatter={(value) => difference(Number(value), "share")} />
          <Bar dataKey="reward" name="Listeners" fill="var(--blue)" maxBarSize={20} isAnimationActive={false} />
          <Bar dataKey="ownPart" name="Own part" {...HOLLOW} maxBarSize={20} isAnimationActive={false} />
        </BarChart>
      )}
    </ChartFrame>
  );
}
