import type { Chart } from "@ceteris/study/calibration";
import type { ReactNode } from "react";
import { ChartFrame, type Key } from "../charts/chart-frame";
import { percent } from "../format/numbers";
import { wrap } from "../format/words";

const [LEFT, RIGHT, LINE, CHARACTER] = [104, 60, 16, 6.6];
const WHISKER = { stroke: "var(--blue)", strokeWidth: 1.5 };
const PREDICTED = { stroke: "var(--orange)", strokeWidth: 2 };
const TARGET = { stroke: "var(--grey)", strokeDasharray: "4 2" };

function legendOf({ target, groups }: Chart): Key[] {
  const measured = (
    <g>
      <path d="M0 6h22" {...WHISKER} />
      <circle cx={11} cy={6} r={3.5} fill="var(--blue)" />
    </g>
  );
  const predicts = groups.some(({ dots }) => dots.some(({ predicted }) => predicted !== undefined));
  return [
    ["Measured, with its exact 95% interval", measured],
    [percent(target, 0), <path key="target" d="M11 0v12" {...TARGET} />],
    ...(predicts ? [["The planner's prediction", <path key="plan" d="M11 0v12" {...PREDICTED} />] as const] : []),
  ];
}

function Plot({ chart: { title, target, ticks, groups }, width }: { chart: Chart; width: number }): ReactNode {
  const [low, high] = [ticks[0] as number, ticks.at(-1) as number];
  const x = (share: number): number => LEFT + ((share - low) / (high - low)) * (width - LEFT - RIGHT);
  let bottom = 0;
  const placed = groups.map(({ name, dots }) => {
    const lines = wrap(name, width / CHARACTER);
    const top = bottom + lines.length * LINE + 6;
    bottom = top + dots.length * LINE;
    return { name, lines, dots, top };
  });
  const everyTick = (width - LEFT - RIGHT) / ticks.length > 30;
  return (
    <svg width={width} height={bottom + 20} role="img" aria-label={`${title}. The tables below hold the figures.`}>
      {placed.map(({ name, lines, dots, top }) => (
        <g key={name} transform={`translate(0 ${top})`}>
          {lines.map((line, index) => (
            <text key={line} y={(index + 1 - lines.length) * LINE - 5}>
              {line}
            </text>
          ))}
          {ticks.map((tick) => (
            <path key={tick} d={`M${x(tick)} 0v${dots.length * LINE}`} stroke="var(--line)" />
          ))}
          <path d={`M${x(target)} 0v${dots.length * LINE}`} {...TARGET} />
          {dots.map(({ label, share, ci, predicted }, index) => (
            <g key={label} transform={`translate(0 ${(index + 0.5) * LINE})`}>
              <text x={LEFT - 12} y={4} textAnchor="end" style={{ fill: "var(--muted)" }}>
                {label}
              </text>
              <path d={`M${x(ci[0])} 0H${x(ci[1])}`} {...WHISKER} />
              <circle cx={x(share)} r={3.5} fill="var(--blue)" />
              {predicted !== undefined && <path d={`M${x(predicted)} -6v12`} {...PREDICTED} />}
              <text x={width} y={4} textAnchor="end">
                {percent(share)}
              </text>
            </g>
          ))}
        </g>
      ))}
      {ticks.map(
        (tick, index) =>
          (everyTick || index % 2 === 0) && (
            <text key={tick} x={x(tick)} y={bottom + LINE} textAnchor="middle" style={{ fill: "var(--muted)" }}>
              {percent(tick, 0)}
            </text>
          ),
      )}
    </svg>
  );
}

export function DotChart({ chart, source }: { chart: Chart; source: string }): ReactNode {
  return (
    <ChartFrame title={chart.title} hint={chart.hint} legend={legendOf(chart)} notes={[source]}>
      {(width) => <Plot chart={chart} width={width} />}
    </ChartFrame>
  );
}
