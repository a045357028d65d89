import type { Seat } from "@ceteris/engine";
import { type Table, told } from "../common/agenda";
import type { BaseState } from "../common/seats";
import type { Options } from "./options";

/** A living player. One who is moving is in no room, and `room` is the one left behind. */
export type Player = {
  room: string;
  doing: "wait" | "task" | "move";
  /** Where a move leads. */
  to: string | null;
  /** The tick on which the player next decides. */
  until: number;
  /** The room of each unfinished task. */
  tasks: string[];
};

export interface State extends BaseState<Options> {
  impostor: Seat;
  /** The living, in the order of their seats. */
  players: Record<Seat, Player>;
  bodies: { seat: Seat; room: string }[];
  tick: number;
  /** The first tick on which the impostor may kill. */
  armedAt: number;
  /** A round is a run of ticks and the meeting that ends it, if one does. */
  round: number;
  /** The speakers still to come in a meeting, whose vote follows the last. Null outside a meeting. */
  speakers: Seat[] | null;
}

export type Ship = Table<State>;

export function living({ players }: State): Seat[] {
  return Object.keys(players);
}

export function playerAt({ players }: State, seat: Seat): Player {
  return players[seat] as Player;
}

export function inRoom(state: State, room: string): Seat[] {
  return living(state).filter((seat) => playerAt(state, seat).room === room && playerAt(state, seat).doing !== "move");
}

export function bodiesIn({ bodies }: State, room: string): Seat[] {
  return bodies.filter((body) => body.room === room).map(({ seat }) => seat);
}

const ENDINGS = {
  ejection: { winners: ["crew"], text: "The impostor is ejected. The crew wins." },
  parity: { winners: ["impostor"], text: "Only one crewmate is left. The impostor wins." },
  tasks: { winners: ["crew"], text: "The living have finished their tasks. The crew wins." },
  time: { winners: [], text: "Time is up, and nobody wins." },
} as const;

/** Parity comes before tasks: a last crewmate with nothing left to do has still lost. */
function endingOf(state: State): keyof typeof ENDINGS | null {
  const crew = living(state).filter((seat) => seat !== state.impostor);
  if (!state.players[state.impostor]) return "ejection";
  if (crew.length <= 1) return "parity";
  if (crew.every((seat) => playerAt(state, seat).tasks.length === 0)) return "tasks";
  return state.tick >= state.options.maxTicks ? "time" : null;
}

/** Ends the game if it is over, and says whether it is. */
export function settle({ state, emit }: Ship): boolean {
  const ending = endingOf(state);
  if (!ending) return false;
  const { winners, text } = ENDINGS[ending];
  state.result = { winners: [...winners] };
  emit("all", `${text} The impostor was ${state.impostor}.`, told("end", { ending, impostor: state.impostor }));
  return true;
}
