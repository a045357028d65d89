import type { Seat } from "@ceteris/engine";
import type { ReactNode } from "react";
import { ticksOver } from "../../charts/axes";
import { HIDDEN_LINE, OPEN_LINE } from "../../charts/seat-marks";
import { label } from "../../format";
import { type Frame, pathsOf } from "./among-us-frames";
import { Cross } from "./among-us-map";

interface Props {
  rooms: readonly string[];
  seats: readonly Seat[];
  frames: readonly Frame[];
  /** The ticks on which meetings were called. */
  meetings: readonly number[];
  lastTick: number;
  impostor: Seat | undefined;
  width: number;
}

const NAME = 58;
const LINE_GAP = 9;

/** A band for each room, and a line for each player through the bands. */
export function ShipPaths({ rooms, seats, frames, meetings, lastTick, impostor, width }: Props): ReactNode {
  const band = (seats.length + 1) * LINE_GAP;
  const height = rooms.length * band;
  const x = (tick: number): number => NAME + 4 + (tick / Math.max(1, lastTick)) * (width - NAME - 24);
  const y = (room: string, seat: Seat): number => rooms.indexOf(room) * band + (seats.indexOf(seat) + 1) * LINE_GAP;
  const firstSeen = new Map(
    frames.toReversed().flatMap(({ tick, bodies }) => bodies.map(({ seat, room }) => [seat, { tick, room }] as const)),
  );
  return (
    <svg
      width={width}
      height={height + 18}
      role="img"
      aria-label={`Each player's room on each tick, up to tick ${frames.at(-1)?.tick}`}
    >
      {rooms.map((room, index) => (
        <g key={room} transform={`translate(0 ${index * band})`}>
          <rect x={NAME} y={1} width={width - NAME} height={band - 2} rx={3} fill="var(--sunken)" />
          <text y={band / 2 + 4}>{label(room)}</text>
        </g>
      ))}
      {ticksOver([Math.max(5, lastTick)])
        .filter((tick) => tick <= lastTick)
        .map((tick) => (
          <text key={tick} x={x(tick)} y={height + 14} textAnchor="middle" style={{ fill: "var(--muted)" }}>
            {tick}
          </text>
        ))}
      {meetings.map((tick) => (
        <line key={tick} x1={x(tick + 0.5)} x2={x(tick + 0.5)} y2={height} stroke="var(--grey)" strokeWidth={2} />
      ))}
      {seats.flatMap((seat) =>
        pathsOf(frames, seat).map((path, index) => {
          const line = seat === impostor ? HIDDEN_LINE : OPEN_LINE;
          const { tick, room } = path.at(-1) as (typeof path)[number];
          return (
            <g key={`${seat} ${index}`}>
              <polyline
                points={path.map((point) => `${x(point.tick)},${y(point.room, seat)}`).join(" ")}
                fill="none"
                {...line}
              />
              <circle cx={x(tick)} cy={y(room, seat)} r={5} fill="var(--surface)" stroke={line.stroke} />
              <text x={x(tick)} y={y(room, seat) + 3} textAnchor="middle" fontSize={8} fontWeight={600}>
                {seat.slice(1)}
              </text>
            </g>
          );
        }),
      )}
      {[...firstSeen].map(([seat, { tick, room }]) => (
        <g key={seat} transform={`translate(${x(tick)} ${y(room, seat)})`}>
          <Cross />
        </g>
      ))}
    </svg>
  );
}
