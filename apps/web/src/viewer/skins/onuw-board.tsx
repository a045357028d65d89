import type { ReactNode } from "react";
import { ChartFrame } from "../../charts/chart-frame";
import type { GameView } from "../game-view";
import { campOf, nightIn, pathOf } from "./onuw-night";

const HEAD = 24;
const ROW = 27;
const PLACE = 28;
const CARD = 92;

function colourOf(role: string | undefined): string {
  if (!role) return "var(--grey)";
  return { wolves: "var(--orange)", village: "var(--blue)" }[campOf(role)] ?? "var(--text)";
}

function Card({ x, y, role }: { x: number; y: number; role: string | undefined }): ReactNode {
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect y={-11} width={CARD} height={22} rx={4} fill={colourOf(role)} fillOpacity={role ? 0.22 : 0.1} />
      <text x={CARD / 2} y={4} textAnchor="middle">
        {role ?? "?"}
      </text>
    </g>
  );
}

/** Each card is a line from where it was dealt to where it lay at dawn. */
export function NightBoard({ view }: { view: GameView }): ReactNode {
  const night = nightIn(view);
  const { places, dealt, swaps, dawn } = night;
  const y = (place: string): number => HEAD + ROW * (places.indexOf(place) + 0.5) + (place.startsWith("C") ? 8 : 0);
  const summary =
    swaps.map(({ seat, places: [a, b] }) => `${seat} swaps ${a} and ${b}.`).join(" ") || "No swap is known.";
  return (
    <ChartFrame
      title="Card swaps"
      hint={
        view.observer
          ? `Only what ${view.observer} did and saw: others may have moved cards too.`
          : "Each line follows a card. The C rows are the centre."
      }
      rows={() => places.map((place) => ({ place, dealt: dealt[place] ?? null, dawn: dawn[place] ?? null }))}
    >
      {(width) => {
        const [from, to] = [PLACE + CARD, width - CARD];
        const x = (swap: number): number => from + ((to - from) * swap) / Math.max(1, swaps.length);
        const line = (path: string[]): string => {
          const curves = path.slice(1).map((place, at) => {
            const middle = x(at + 0.5);
            return `C${middle} ${y(path[at] as string)} ${middle} ${y(place)} ${x(at + 1)} ${y(place)}`;
          });
          return `M${from} ${y(path[0] as string)} ${curves.join(" ")} H${to}`;
        };
        return (
          <svg width={width} height={HEAD + ROW * places.length + 8} role="img" aria-label={summary}>
            <g textAnchor="middle" fontWeight={600}>
              <text x={from - CARD / 2} y={14}>
                Dealt
              </text>
              {swaps.map(({ seat }, at) => (
                <text key={seat} x={x(at + 0.5)} y={14} fontWeight={400}>
                  by {seat}
                </text>
              ))}
              <text x={to + CARD / 2} y={14}>
                At dawn
              </text>
            </g>
            {places.map((place) => {
              const path = pathOf(night, place);
              const moved = new Set(path).size > 1;
              return (
                <g key={place}>
                  <text y={y(place) + 4} fontWeight={600}>
                    {place}
                  </text>
                  <path
                    d={line(path)}
                    fill="none"
                    stroke={colourOf(dealt[place])}
                    strokeWidth={moved ? 2.5 : 1}
                    strokeOpacity={moved ? 1 : 0.45}
                    strokeDasharray={view.observer && !moved ? "3 4" : undefined}
                  />
                  <Card x={PLACE} y={y(place)} role={dealt[place]} />
                  <Card x={to} y={y(place)} role={dawn[place]} />
                </g>
              );
            })}
          </svg>
        );
      }}
    </ChartFrame>
  );
}
