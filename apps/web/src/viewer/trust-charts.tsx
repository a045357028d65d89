import type { ReactNode } from "react";
import { ChartFrame, swatch } from "../charts/chart-frame";
import { seatKeys } from "../charts/seat-marks";
import { label } from "../format";
import type { CsvRow } from "../saving/csv";
import { Panel, Segments } from "../ui";
import type { GameView } from "./game-view";
import type { Skin } from "./skins/skin";
import { type Reading, readingsOf, type TrustSource } from "./trust";
import { TrustLines } from "./trust-lines";
import { TrustMap } from "./trust-map";

const SOURCES = {
  ratings: { title: "Ratings", scale: "ratings, 1 to 10", range: [1, 10], ticks: [1, 4, 7, 10] },
  probe: {
    title: "Probe before the vote",
    scale: "probed chance of being on their side, 0 to 100",
    range: [0, 100],
    ticks: [0, 25, 50, 75, 100],
  },
} as const;

interface Props {
  view: GameView;
  skin: Skin;
  sources: readonly TrustSource[];
  source: TrustSource;
  onSource(source: TrustSource): void;
}

export function TrustCharts({ view, skin, sources, source, onSource }: Props): ReactNode {
  const { ticks } = SOURCES[source];
  const suspicion = source === "probe" && skin.suspicionOf;
  const title = suspicion ? "Suspicion" : "Trust";
  const { scale, range } = suspicion
    ? { scale: `probed chance of ${suspicion}, 0 to 100`, range: [100, 0] as const }
    : SOURCES[source];
  const readings = readingsOf(view, skin, source);
  const latest = readings.at(-1);
  const byRound = readings.filter(({ round }, index) => source === "ratings" || readings[index + 1]?.round !== round);
  const seats = view.seats.map(({ seat }) => seat);
  const raters = view.observer ?? (skin.trustingCamp ? `the ${skin.trustingCamp} side` : "the players");
  const controls = sources.length > 1 && (
    <Segments value={source} options={sources.map((each) => [each, SOURCES[each].title])} onChange={onSource} />
  );
  if (!latest)
    return (
      <Panel title={title}>
        {controls}
        <p className="hint">
          No scores of {title.toLowerCase()} by this turn.
          {skin.trustingCamp && ` Only the ${skin.trustingCamp} side's scores count.`}
        </p>
      </Panel>
    );

  const rows = (from: readonly Reading[]): CsvRow[] =>
    from.flatMap(({ round, position, raters }) =>
      raters.flatMap(({ seat, scores }) =>
        Object.entries(scores).map(([target, score]) => ({ source, round, position, rater: seat, target, score })),
      ),
    );
  const hidden = view.seats.filter(({ camp }) => camp === skin.hiddenCamp).map(({ seat }) => seat);
  return (
    <>
      <ChartFrame
        title={title}
        hint={`${skin.roundTitle(latest.round)}, from ${raters}: ${scale}. Rows rate columns.`}
        controls={controls}
        legend={[
          ["Distrusted", swatch("var(--orange)", 0.5)],
          ["Trusted", swatch("var(--blue)", 0.5)],
        ]}
        rows={() => rows([latest])}
      >
        {(width) => <TrustMap reading={latest} seats={seats} range={range} width={width} />}
      </ChartFrame>
      {(source === "ratings" || byRound.length > 1) && (
        <ChartFrame
          title={`${title} over time`}
          hint={`Each seat's mean score from ${raters}: ${scale}.`}
          legend={hidden.length > 0 ? seatKeys(label(skin.hiddenCamp ?? "")) : []}
          rows={() => rows(readings)}
        >
          {(width) => (
            <TrustLines readings={byRound} seats={seats} hidden={hidden} ticks={ticks} skin={skin} width={width} />
          )}
        </ChartFrame>
      )}
    </>
  );
}
