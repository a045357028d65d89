import {
  type Choice,
  choice,
  type Decision,
  type Fields,
  type Form,
  type Moves,
  type Result,
  record,
  type Seat,
} from "@ceteris/engine";

/** What the state of every game at a table holds. */
export interface BaseState<Options> {
  options: Options;
  seed: string;
  seats: Seat[];
  statements: number;
  result: Result | null;
}

export function baseState<Options>(options: Options, seed: string, seats: Seat[]): BaseState<Options> {
  return { options: { ...options }, seed, seats, statements: 0, result: null };
}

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

/** Puts one question to several seats at once. */
export function askEach(seats: Seat[], kind: string, question: string, fields: (seat: Seat) => Fields): Decision[] {
  return seats.map((seat) => ({ seat, kind, question, form: record(fields(seat)) }));
}

/** What may be chosen for a field of a form. */
export function optionsOf(form: Form, field: string): readonly string[] {
  const inner = form.type === "each" ? form.value : form;
  const asked = inner.type === "record" ? inner.fields[field] : undefined;
  return asked?.type === "choice" ? asked.options : [];
}

/** A field of a seat's answer, or undefined when the move was made by default. */
export function chosen(moves: Moves, seat: Seat, field: string): string | undefined {
  const move = moves[seat];
  return move?.type === "answer" ? (move.answer as Record<string, string>)[field] : undefined;
}
