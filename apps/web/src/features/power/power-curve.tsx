import type { PowerPlan } from "@ceteris/features/power";
import type { ReactNode } from "react";
import { Area, Line, ReferenceLine } from "recharts";
import { ChartFrame, type Key, Plot, stroke, swatch, ticksOver } from "../../charts";
import { count, counted, effectLabel, exactDistance, label, money, percent } from "../../format";
import { useNouns, useOutcomes } from "../../runs";
import { boundCells } from "../../saving/csv";

const GOALS = [
  { key: "detect", name: "To detect it", line: { stroke: "var(--blue)", strokeWidth: 2 } },
  { key: "ruleOut", name: "To rule it out", line: { stroke: "var(--orange)", strokeWidth: 2, strokeDasharray: "6 3" } },
] as const;
const GUIDE = { stroke: "var(--grey)", strokeDasharray: "2 3" };
const BAND = 0.14;

export function PowerCurve({ plan, curve }: { plan: PowerPlan; curve: NonNullable<PowerPlan["curve"]> }): ReactNode {
  const { outcome, contrast, scale, tests, looks, pilot, budget, costPerGame } = plan;
  const outcomeLabel = useOutcomes().find(({ name }) => name === outcome)?.label ?? outcome;
  const { effect, points } = curve;
  const { cluster } = useNouns();
  const last = points.at(-1)?.games ?? 0;
  const ticks = ticksOver([last], 8, true).filter((tick) => tick <= last);
  const place = (games: number): string =>
    `${counted(games, cluster)}${costPerGame === null ? "" : `, ${money(games * costPerGame)}`}`;
  const legend: Key[] = [
    ...GOALS.map(({ name, line }): Key => [name, stroke(line)]),
    [`What a pilot of ${pilot.games} ${cluster}s leaves open (95%)`, swatch("var(--grey)", 2 * BAND)],
    [`The planned power${budget ? ", and the budget" : ""}`, stroke(GUIDE)],
  ];
  return (
    <ChartFrame
      title="Power curve"
      hint={`An effect of ${exactDistance(effect, scale ?? "count")} on ${outcomeLabel}, ${effectLabel(plan)}, with ${counted(tests, "test")} and ${counted(looks, "look")}.`}
      legend={legend}
      rows={() =>
        points.map(({ games, costUsd, detect, ruleOut }) => ({
          outcome,
          contrast,
          effect,
          games,
          costUsd,
          detect: detect.value,
          ...boundCells("detect", detect.range),
          rule_out: ruleOut.value,
          ...boundCells("rule_out", ruleOut.range),
        }))
      }
    >
      {(width) => (
        <Plot
          width={width}
          height={300}
          data={points}
          x={{ dataKey: "games", type: "number", domain: [0, last], ticks, tickFormatter: count }}
          xTitle={label(`${cluster}s`)}
          value={percent}
          place={place}
        >
          {GOALS.map(({ key, line }) => (
            <Area
              key={key}
              dataKey={`${key}.range`}
              stroke="none"
              fill={line.stroke}
              fillOpacity={BAND}
              tooltipType="none"
              activeDot={false}
              isAnimationActive={false}
            />
          ))}
          {GOALS.map(({ key, name, line }) => (
            <Line key={key} dataKey={`${key}.value`} name={name} {...line} dot={false} isAnimationActive={false} />
          ))}
          <ReferenceLine y={plan.power} {...GUIDE} />
          {budget && <ReferenceLine x={budget.games} {...GUIDE} />}
        </Plot>
      )}
    </ChartFrame>
  );
}
