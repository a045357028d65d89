import type { Seat, SeatInfo } from "@ceteris/engine";
import type { Agenda } from "../common/agenda";
import type { BaseState } from "../common/seats";
import { campOf, type Options, type Role } from "./options";

export type TaskType = "dusk" | "night" | "dawn" | "talk" | "vote";

/** The card in each place: a seat, or `C1`, `C2`, … in the centre. */
export type Cards = Record<string, Role>;

/** Round 0 is the night, and round 1 the talk and the vote. */
export interface State extends BaseState<Options>, Agenda<TaskType> {
  /** Night actions follow these. */
  dealt: Cards;
  /** Teams follow these. */
  cards: Cards;
  /** The card that each player last saw in front of them. */
  lastSeen: Cards;
}

export function holders({ seats }: State, cards: Cards, role: Role): Seat[] {
  return seats.filter((seat) => cards[seat] === role);
}

export function seatsBy({ seats }: State, cards: Cards): SeatInfo[] {
  return seats.map((seat) => ({ seat, role: cards[seat] as Role, camp: campOf(cards[seat] as Role) }));
}
