import type { Options } from "./options";

/** Each is one word, since a message has few. Rooms take them row by row, from the north-west corner. */
export const ROOM_NAMES = ["galley", "reactor", "lab", "cabin", "bridge", "garden"] as const;
export const FIRST_ROOM = ROOM_NAMES[0];

const STEPS = { north: [0, -1], south: [0, 1], east: [1, 0], west: [-1, 0] } as const;
export type Direction = keyof typeof STEPS;
export const DIRECTIONS = Object.keys(STEPS) as Direction[];

/** The rooms, as rows from north to south. */
export function gridOf({ layout }: Pick<Options, "layout">): string[][] {
  const [columns, rows] = layout.split("x").map(Number) as [number, number];
  return Array.from({ length: rows }, (_, row) => ROOM_NAMES.slice(row * columns, (row + 1) * columns));
}

function placeOf(grid: string[][], room: string): [number, number] {
  const row = grid.findIndex((rooms) => rooms.includes(room));
  return [grid[row]?.indexOf(room) as number, row];
}

export function exitsOf(grid: string[][], room: string): { direction: Direction; to: string }[] {
  const [column, row] = placeOf(grid, room);
  return DIRECTIONS.flatMap((direction) => {
    const to = grid[row + STEPS[direction][1]]?.[column + STEPS[direction][0]];
    return to ? [{ direction, to }] : [];
  });
}

export function movesBetween(grid: string[][], from: string, to: string): number {
  const [a, b] = [placeOf(grid, from), placeOf(grid, to)];
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
}
