import type { Seat } from "@ceteris/engine";
import { type Agenda, type Table, told } from "../common/agenda";
import type { BaseState } from "../common/seats";
import { type Camp, campOf, type Options, type Quest, questsOf, ROLE_NAMES, type Role } from "./options";

export type TaskType = "nextProposal" | "talk" | "propose" | "vote" | "quest" | "shot";

/** A round is one proposal: its talk, its vote, and the quest if the team goes. */
export interface State extends BaseState<Options>, Agenda<TaskType> {
  roles: Record<Seat, Role>;
  firstLeader: Seat;
  /** Whether each finished quest succeeded. */
  quests: boolean[];
  rejections: number;
  shotUsed: boolean;
}

export function roleOf(state: State, seat: Seat): Role {
  return state.roles[seat] as Role;
}

export function seatsIn(state: State, camp: Camp): Seat[] {
  return state.seats.filter((seat) => campOf(roleOf(state, seat)) === camp);
}

/** Everyone, starting from this round's leader. */
export function fromLeader({ seats, firstLeader, round }: State): Seat[] {
  const start = (seats.indexOf(firstLeader) + round - 1) % seats.length;
  return [...seats.slice(start), ...seats.slice(0, start)];
}

export function questDue(state: State): Quest {
  return questsOf(state.options)[state.quests.length] as Quest;
}

export function questsThat(state: State, ending: "succeeded" | "failed"): number {
  return state.quests.filter((succeeded) => succeeded === (ending === "succeeded")).length;
}

/** Whom a seat is shown before play, in seat order, which says nothing of their roles. */
export function seenBy(state: State, seat: Seat): Seat[] {
  const role = roleOf(state, seat);
  const sees = (other: Role): boolean => {
    if (role === "merlin") return campOf(other) === "evil" && other !== "mordred";
    if (role === "percival") return other === "merlin" || other === "morgana";
    return [role, other].every((one) => campOf(one) === "evil" && one !== "oberon");
  };
  return state.seats.filter((other) => other !== seat && sees(roleOf(state, other)));
}

export function finish({ state, emit }: Table<State>, winner: Camp, why: string): void {
  state.result = { winners: [winner] };
  state.agenda = [];
  const cast = state.seats.map((seat) => `${seat} was ${ROLE_NAMES[roleOf(state, seat)]}`);
  const text = `${why}, so ${winner} wins. ${cast.join(", ")}.`;
  emit("all", text, told("end", { winner, roles: { ...state.roles } }));
}
