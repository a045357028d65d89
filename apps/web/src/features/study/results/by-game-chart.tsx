import type { OutcomeInfo } from "@ceteris/engine";
import type { GameDifference } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { Bar, ReferenceLine } from "recharts";
import { ChartFrame, Plot, stroke, swatch, ticksOver } from "../../../charts";
import { axisTick, contrastLabel, counted, difference, differenceUnit, label } from "../../../format";
import { useNouns } from "../../../runs";
import type { CsvRow } from "../../../saving/csv";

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

export const MOST_BARS = 200;

function spreadOf(games: readonly GameDifference[]): GameDifference[] {
  const sorted = games.toSorted((a, b) => a.difference - b.difference);
  const step = (sorted.length - 1) / (MOST_BARS - 1);
  return Array.from({ length: MOST_BARS }, (_, index) => sorted[Math.round(index * step)] as GameDifference);
}

export function ByGameChart({ contrast, outcome, estimate, games, chosen, notes, about, onChoose }: Props): ReactNode {
  const { scale } = outcome;
  const { cluster } = useNouns();
  const shown = games.length > MOST_BARS ? spreadOf(games) : games;
  const ticks = ticksOver(games.map((game) => game.difference));
  const bars = shown.map((game) => ({
    ...game,
    fill: "var(--blue)",
    fillOpacity: chosen === undefined || chosen === game.game ? 1 : 0.3,
  }));
  const higher = games.filter((game) => game.difference > 0).length;
  const lower = games.filter((game) => game.difference < 0).length;
  return (
    <ChartFrame
      title={label(`${cluster} by ${cluster}`)}
      hint={`${outcome.label}, ${contrastLabel(contrast)}: higher in ${higher} and lower in ${lower} of ${counted(games.length, cluster)}.`}
      legend={[
        [`A ${cluster}'s mean difference (${differenceUnit(scale)})`, swatch("var(--blue)")],
        [`The estimate, ${difference(estimate, scale)}`, stroke(MEAN_LINE)],
      ]}
      notes={
        shown === games ? notes : [`${MOST_BARS} are shown, evenly spread from the lowest to the highest.`, ...notes]
      }
      rows={() => games.map(({ game, ...row }) => ({ ...about, [cluster]: game, ...row }))}
    >
      {(width) => (
        <Plot
          width={width}
          data={bars}
          x={{ dataKey: "game" }}
          xTitle={label(cluster)}
          ticks={ticks}
          tick={(value) => axisTick(value, scale)}
          value={(value) => difference(value, scale)}
          place={(game) => `${label(cluster)} ${game}`}
        >
          <Bar
            dataKey="difference"
            name="Difference"
            maxBarSize={36}
            isAnimationActive={false}
            cursor="pointer"
            onClick={({ payload }) => onChoose(payload.game === chosen ? null : payload.game)}
          />
          {estimate !== null && <ReferenceLine y={estimate} {...MEAN_LINE} />}
        </Plot>
      )}
    </ChartFrame>
  );
}
