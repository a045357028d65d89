import { type Choice, choice, type Seat } from "@ceteris/engine";
import { numberedSeats } from "./seats";

const known = new Map<string, Seat[][]>();

/** Every group of `size` at a table of `players`, each in seat order. */
export function groupsOf(players: number, size: number): readonly (readonly Seat[])[] {
  const pick = (seats: Seat[], left: number): Seat[][] =>
    left === 0 ? [[]] : seats.flatMap((seat, at) => pick(seats.slice(at + 1), left - 1).map((rest) => [seat, ...rest]));
  const key = `${players} ${size}`;
  if (!known.has(key)) known.set(key, pick(numberedSeats(players), size));
  return known.get(key) as Seat[][];
}

export function groupName(group: readonly Seat[]): string {
  return group.join(" ");
}

export function membersOf(name: string): Seat[] {
  return name.split(" ");
}

/**
 * A choice of one group, such as `P1 P3`. Groups are listed whole because a strict schema can't forbid a list to
 * repeat a seat, and a model that keeps to its schema should never make an illegal move.
 */
export function groupChoice(
  legal: readonly (readonly Seat[])[],
  among: readonly (readonly Seat[])[],
  ...extra: string[]
): Choice {
  return choice("players", [...legal.map(groupName), ...extra], [...among.map(groupName), ...extra]);
}
