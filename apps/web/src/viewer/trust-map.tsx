import type { Seat } from "@ceteris/engine";
import type { ReactNode } from "react";
import { meanTrust, type Reading } from "./trust";

interface Props {
  reading: Reading;
  seats: readonly Seat[];
  /** From the most distrusted score to the most trusted. */
  range: readonly [number, number];
  width: number;
}

const ROW = 26;
const NAME = 44;

/** Raters down the side and the rated along the top. Each cell holds its number, so colour is never alone. */
export function TrustMap({ reading, seats, range: [low, high], width }: Props): ReactNode {
  const targets = seats.filter((seat) => meanTrust(reading, seat) !== null);
  const rows = reading.raters.map(({ seat, scores }) => ({
    name: seat,
    scores: targets.map((target) => scores[target] ?? null),
  }));
  if (rows.length > 1) rows.push({ name: "Mean", scores: targets.map((target) => meanTrust(reading, target)) });
  const cell = (width - NAME) / targets.length;
  const summary = targets.map((seat) => `${seat} ${meanTrust(reading, seat)?.toFixed(1)}`).join(", ");
  return (
    <svg width={width} height={(rows.length + 1) * ROW - 6} role="img" aria-label={`Mean scores: ${summary}`}>
      {targets.map((seat, column) => (
        <text key={seat} x={NAME + (column + 0.5) * cell} y={12} textAnchor="middle" fontWeight={600}>
          {seat}
        </text>
      ))}
      {rows.map(({ name, scores }, row) => (
        <g key={name} transform={`translate(0 ${(row + 1) * ROW - 6})`} fontWeight={name === "Mean" ? 600 : 400}>
          <text y={16}>{name}</text>
          {targets.map((seat, column) => {
            const score = scores[column] ?? null;
            if (score === null) return null;
            const lean = (2 * (score - low)) / (high - low) - 1;
            return (
              <g key={seat}>
                <rect
                  x={NAME + column * cell + 1}
                  width={cell - 2}
                  height={ROW - 2}
                  rx={3}
                  fill={lean < 0 ? "var(--orange)" : "var(--blue)"}
                  fillOpacity={0.05 + 0.45 * Math.abs(lean)}
                />
                <text x={NAME + (column + 0.5) * cell} y={16} textAnchor="middle">
                  {name === "Mean" ? score.toFixed(1) : Math.round(score)}
                </text>
              </g>
            );
          })}
        </g>
      ))}
    </svg>
  );
}
