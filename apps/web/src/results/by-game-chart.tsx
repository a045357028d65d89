import type { OutcomeInfo } from "@ceteris/engine";
import type { GameDifference } from "@ceteris/lab";
import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, axisTitle, spanOf, TOOLTIP, ticksOver } from "../charts/axes";
import { ChartFrame, swatch } from "../charts/chart-frame";
import { axisTick, counted, difference, differenceUnit } from "../format/numbers";
import { contrastLabel } from "../format/words";
import type { CsvRow } from "../saving/csv";

interface Props {
  contrast: string;
  outcome: OutcomeInfo;
  estimate: number | null;
  games: readonly GameDifference[];
  chosen: number | undefined;
  notes: readonly string[];
  /** The columns that say what a saved row is about. */
  about: CsvRow;
  onChoose(game: number | null): void;
}

const MEAN_LINE = { stroke: "var(--orange)", strokeWidth: 1.5, strokeDasharray: "5 3" };

export function ByGameChart({ contrast, outcome, estimate, games, chosen, notes, about, onChoose }: Props): ReactNode {
  const { scale } = outcome;
  const ticks = ticksOver(
    games.map((game) => game.difference),
    5,
  );
  const bars = games.map((game) => ({
    ...game,
    fill: "var(--blue)",
    fillOpacity: chosen === undefined || chosen === game.game ? 1 : 0.3,
  }));
  const higher = games.filter((game) => game.difference > 0).length;
  const lower = games.filter((game) => game.difference < 0).length;
  return (
    <ChartFrame
      title="Game by game"
      hint={`${outcome.label}, ${contrastLabel(contrast)}: higher in ${higher} and lower in ${lower} of ${counted(games.length, "game")}.`}
      legend={[
        [`A game's mean difference (${differenceUnit(scale)})`, swatch("var(--blue)")],
        [`The estimate, ${difference(estimate, scale)}`, <line key="mean" x2={22} y1={6} y2={6} {...MEAN_LINE} />],
      ]}
      notes={notes}
      rows={() => games.map((game) => ({ ...about, ...game }))}
    >
      {(width) => (
        <BarChart width={width} height={220} data={bars} accessibilityLayer={false} margin={{ top: 8, right: 4 }}>
          <CartesianGrid vertical={false} stroke="var(--line)" />
          <XAxis {...AXIS} dataKey="game" axisLine={false} height={40} label={axisTitle("Game")} />
          <YAxis
            {...AXIS}
            axisLine={false}
            width={44}
            domain={spanOf(ticks)}
            ticks={ticks}
            tickFormatter={(value) => axisTick(value, scale)}
          />
          <Tooltip
            {...TOOLTIP}
            labelFormatter={(game) => `Game ${game}`}
            formatter={(value) => [difference(Number(value), scale), "Difference"]}
          />
          <Bar
            dataKey="difference"
            maxBarSize={36}
            isAnimationActive={false}
            cursor="pointer"
            onClick={({ payload }) => onChoose(payload.game === chosen ? null : payload.game)}
          />
          <ReferenceLine y={0} stroke="var(--grey)" />
          {estimate !== null && <ReferenceLine y={estimate} {...MEAN_LINE} />}
        </BarChart>
      )}
    </ChartFrame>
  );
}
