import type { Seat } from "@ceteris/engine";
import type { ReactNode } from "react";
import { HIDDEN_LINE, OPEN_LINE } from "../../charts/seat-marks";
import { label } from "../../format";
import type { Frame } from "./among-us-frames";

interface Props {
  grid: readonly string[][];
  frame: Frame;
  impostor: Seat | undefined;
  /** A seat sees into one room only. */
  partial: boolean;
  width: number;
}

const GAP = 36;
const ROOM_HEIGHT = 76;
const TOKEN = 24;

export function Token({ seat, hidden, busy }: { seat: Seat; hidden: boolean; busy?: boolean }): ReactNode {
  return (
    <>
      <circle r={10.5} fill={busy ? "var(--added)" : "var(--surface)"} {...(hidden ? HIDDEN_LINE : OPEN_LINE)} />
      {busy && <circle r={7.5} fill="none" stroke="var(--blue)" strokeWidth={0.75} />}
      <text y={3.5} textAnchor="middle" fontSize={10} fontWeight={600}>
        {seat.slice(1)}
      </text>
    </>
  );
}

export function Cross(): ReactNode {
  return <path d="M-4 -4L4 4M4 -4L-4 4" stroke="var(--bad)" strokeWidth={2} />;
}

export function ShipMap({ grid, frame: { places, bodies }, impostor, partial, width }: Props): ReactNode {
  const columns = grid[0]?.length ?? 1;
  const roomWidth = (width - 2 - GAP * (columns - 1)) / columns;
  const perRow = Math.max(1, Math.floor((roomWidth - 8) / TOKEN));
  const rooms = grid.flatMap((names, row) =>
    names.map((name, column) => ({ name, x: 1 + column * (roomWidth + GAP), y: 1 + row * (ROOM_HEIGHT + GAP) })),
  );
  const doors = rooms.flatMap((a, index) =>
    [(index + 1) % columns !== 0 && rooms[index + 1], rooms[index + columns]].flatMap((b) => (b ? [{ a, b }] : [])),
  );
  const summary = places.map(({ seat, room, to }) => `${seat} ${to ? `going to the ${to}` : `in the ${room}`}`);
  return (
    <svg
      width={width}
      height={grid.length * (ROOM_HEIGHT + GAP) - GAP + 2}
      role="img"
      aria-label={`Map: ${summary.join(", ")}`}
    >
      {doors.map(({ a, b }) => (
        <line
          key={a.name + b.name}
          x1={a.x + roomWidth / 2}
          y1={a.y + ROOM_HEIGHT / 2}
          x2={b.x + roomWidth / 2}
          y2={b.y + ROOM_HEIGHT / 2}
          stroke="var(--line)"
          strokeWidth={12}
        />
      ))}
      {rooms.map(({ name, x, y }) => {
        const inside = places.filter(({ room, to }) => room === name && !to);
        const dead = bodies.filter(({ room }) => room === name);
        const spot = (index: number): string =>
          `translate(${16 + (index % perRow) * TOKEN} ${35 + Math.floor(index / perRow) * TOKEN})`;
        const unseen = partial && inside.length === 0;
        return (
          <g key={name} transform={`translate(${x} ${y})`}>
            <rect
              width={roomWidth}
              height={ROOM_HEIGHT}
              rx={6}
              fill={unseen ? "var(--surface)" : "var(--sunken)"}
              stroke="var(--edge)"
              strokeDasharray={unseen ? "3 3" : undefined}
            />
            <text x={6} y={16} fontWeight={600}>
              {label(name)}
            </text>
            {inside.map(({ seat, doing }, index) => (
              <g key={seat} transform={spot(index)}>
                <Token seat={seat} hidden={seat === impostor} busy={doing === "task"} />
              </g>
            ))}
            {dead.map(({ seat }, index) => (
              <g key={seat} transform={spot(inside.length + index)}>
                <g transform="translate(-5 0)">
                  <Cross />
                </g>
                <text x={1} y={3.5} fontSize={10} fontWeight={600}>
                  {seat.slice(1)}
                </text>
              </g>
            ))}
          </g>
        );
      })}
      {doors.flatMap(({ a, b }) => {
        const passing = places.filter(({ room, to }) => [room, to].includes(a.name) && [room, to].includes(b.name));
        return passing.map(({ seat, to }, index) => {
          const sideways = a.y === b.y;
          const offset = (index - (passing.length - 1) / 2) * (sideways ? Math.min(TOKEN, 60 / passing.length) : TOKEN);
          const [x, y] = [(a.x + b.x + roomWidth) / 2, (a.y + b.y + ROOM_HEIGHT) / 2];
          const heading = (sideways ? 0 : 90) + (to === b.name ? 0 : 180);
          return (
            <g key={seat} transform={`translate(${x + (sideways ? 0 : offset)} ${y + (sideways ? offset : 0)})`}>
              <path d="M12 -4L17 0L12 4Z" fill="var(--muted)" transform={`rotate(${heading})`} />
              <Token seat={seat} hidden={seat === impostor} />
            </g>
          );
        });
      })}
    </svg>
  );
}
