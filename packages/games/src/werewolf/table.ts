import type { Seat } from "@ceteris/engine";
import type { Agenda } from "../common/agenda";
import type { BaseState } from "../common/seats";
import type { Options, Role } from "./options";

export type TaskType =
  | "night"
  | "wolvesAgain"
  | "packLeader"
  | "witch"
  | "candidacy"
  | "campaign"
  | "withdrawal"
  | "election"
  | "dawn"
  | "hunter"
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

/** Round 0 is Night 0 and the election. Round d is day d, the night after it and the ratings that close it. */
export interface State extends BaseState<Options>, Agenda<TaskType> {
  roles: Record<Seat, Role>;
  alive: Seat[];
  /** Those who never ran for sheriff, and so vote in the election. */
  voters: Seat[];
  sheriff: Seat | null;
  shielded: Seat | null;
  attacked: Seat | null;
  poisoned: Seat | null;
  /** What the witch has left. */
  potions: string[];
  /** Who died last night: of two, the lower seat. */
  victim: Seat | null;
}

export function living(state: State, role: Role): Seat[] {
  return state.alive.filter((seat) => state.roles[seat] === role);
}

export function winner(state: State): "village" | "wolves" | null {
  const wolves = living(state, "werewolf").length;
  if (wolves === 0) return "village";
  return wolves >= state.alive.length - wolves ? "wolves" : null;
}
