import type { Seat } from "@ceteris/engine";
import type { ReactNode } from "react";
import { type HeatCell, HeatMap } from "../charts/heat-map";
import { meanTrust, type Reading } from "./trust";

interface Props {
  reading: Reading;
  seats: readonly Seat[];
  /** From the most distrusted score to the most trusted. */
  range: readonly [number, number];
  width: number;
}

/** Raters down the side and the rated along the top. */
export function TrustMap({ reading, seats, range: [low, high], width }: Props): ReactNode {
  const targets = seats.filter((seat) => meanTrust(reading, seat) !== null);
  const cellsOf = (scoreOf: (seat: Seat) => number | null | undefined, digits: number): HeatCell[] =>
    targets
      .map(scoreOf)
      .map((score) =>
        typeof score === "number"
          ? { text: score.toFixed(digits), lean: (2 * (score - low)) / (high - low) - 1 }
          : undefined,
      );
  const rows = reading.raters.map(({ seat, scores }) => ({
    name: seat,
    cells: cellsOf((target) => scores[target], 0),
  }));
  const mean = { name: "Mean", bold: true, cells: cellsOf((target) => meanTrust(reading, target), 1) };
  const summary = targets.map((seat) => `${seat} ${meanTrust(reading, seat)?.toFixed(1)}`).join(", ");
  return (
    <HeatMap
      width={width}
      summary={`Mean scores: ${summary}`}
      columns={targets}
      rows={rows.length > 1 ? [...rows, mean] : rows}
    />
  );
}
