import { type Choice, choice, type Moves, type Seat } from "@ceteris/engine";

export function numberedSeats(count: number): Seat[] {
  return Array.from({ length: count }, (_, index) => `P${index + 1}`);
}

export function others(seats: readonly Seat[], seat: Seat | null): Seat[] {
  return seats.filter((other) => other !== seat);
}

/** A choice of one of `legal`, or of an extra such as `abstain`. */
export function playerChoice(table: { seats: readonly Seat[] }, legal: readonly Seat[], ...extra: string[]): Choice {
  return choice("player", [...legal, ...extra], [...table.seats, ...extra]);
}

/** A field of a seat's answer, or undefined when the move was made by default. */
export function chosen(moves: Moves, seat: Seat, field: string): string | undefined {
  const move = moves[seat];
  return move?.type === "answer" ? (move.answer as Record<string, string>)[field] : undefined;
}
