import {
  type Choice,
  choice,
  type Decision,
  type EventBody,
  type Happening,
  type Json,
  type Moves,
  type Result,
  type Seat,
} from "@ceteris/engine";
import type { Options, Role } from "./options";

/** One item of the game's agenda. `seats` are those whom it is about: a speaker, the candidates, the tied. */
export interface Task {
  type:
    | "night"
    | "wolvesAgain"
    | "candidacy"
    | "campaign"
    | "withdrawal"
    | "election"
    | "dawn"
    | "badge"
    | "ratings"
    | "nextDay"
    | "direction"
    | "talk"
    | "vote"
    | "defence"
    | "revote"
    | "lastWords"
    | "dusk";
  seats: Seat[];
}

export interface State {
  options: Options;
  seed: string;
  seats: Seat[];
  roles: Record<Seat, Role>;
  alive: Seat[];
  /** Round 0 is Night 0 and the election. Round d is day d, the night after it and the ratings that close it. */
  round: number;
  agenda: Task[];
  /** Those who never ran for sheriff, and so vote in the election. */
  voters: Seat[];
  sheriff: Seat | null;
  shielded: Seat | null;
  attacked: Seat | null;
  /** Who died last night. */
  victim: Seat | null;
  statements: number;
  result: Result | null;
}

/** A step in the making: a copy of the state to change, and a way to say what happened. */
export interface Table {
  state: State;
  emit(audience: Happening["audience"], text: string, body: EventBody): void;
}

export interface Rule {
  phase: string;
  /** With none, the task resolves by itself. */
  decisions(state: State, task: Task): Decision[];
  resolve(table: Table, task: Task, moves: Moves): void;
}

export function task(type: Task["type"], ...seats: Seat[]): Task {
  return { type, seats };
}

export function doNext(state: State, ...tasks: Task[]): void {
  state.agenda = [...tasks, ...state.agenda];
}

export function told(kind: string, data: Record<string, Json> = {}): EventBody {
  return { type: "told", kind, data };
}

export function living(state: State, role: Role): Seat[] {
  return state.alive.filter((seat) => state.roles[seat] === role);
}

export function others(seats: readonly Seat[], seat: Seat | null): Seat[] {
  return seats.filter((other) => other !== seat);
}

export function playerChoice(state: State, seats: readonly Seat[], ...extra: string[]): Choice {
  return choice("player", [...seats, ...extra], [...state.seats, ...extra]);
}

/** A field of a seat's answer, or undefined when the move was made by default. */
export function chosen(moves: Moves, seat: Seat, field: string): string | undefined {
  const move = moves[seat];
  return move?.type === "answer" ? (move.answer as Record<string, string>)[field] : undefined;
}

export function winner(state: State): "village" | "wolves" | null {
  const wolves = living(state, "werewolf").length;
  if (wolves === 0) return "village";
  return wolves >= state.alive.length - wolves ? "wolves" : null;
}
