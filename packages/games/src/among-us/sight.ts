import type { Seat } from "@ceteris/engine";
import { told } from "../common/agenda";
import { bodiesIn, inRoom, playerAt, type Ship, type State } from "./ship";

/** A player going through a door. `room` is the one on its far side from the watcher. */
export type Movement = { seat: Seat; room: string };

/** What an idle player sees on one tick: the `data` of a `sees` event, against which a claim can be checked. */
export type Sight = {
  seat: Seat;
  tick: number;
  room: string;
  present: Seat[];
  arrived: Movement[];
  left: Movement[];
  bodies: Seat[];
  /** The rooms of the player's unfinished tasks. */
  tasks: string[];
  /** Ticks until the player may kill. Null for a crewmate. */
  cooldown: number | null;
};

function ownAffairs({ tasks, cooldown }: Sight): string {
  if (cooldown !== null) return cooldown > 0 ? `Kill in ${cooldown}.` : "Kill ready.";
  const counts = [...new Set(tasks)].map((room) => `${room} ${tasks.filter((task) => task === room).length}`);
  return `Tasks: ${counts.join(", ") || "done"}.`;
}

function describe(sight: Sight): string {
  const { tick, room, present, arrived, left, bodies } = sight;
  return [
    `Tick ${tick}, ${room}, ${present.length > 0 ? `with ${present.join(", ")}` : "alone"}.`,
    ...left.map((passage) => `${passage.seat} left for ${passage.room}.`),
    ...arrived.map((passage) => `${passage.seat} came from ${passage.room}.`),
    ...bodies.map((seat) => `${seat}'s body is here.`),
    ownAffairs(sight),
  ].join(" ");
}

export function look({ state, emit }: Ship, seat: Seat, doors: Pick<Sight, "arrived" | "left">): void {
  const { room, tasks } = playerAt(state, seat);
  const sight: Sight = {
    seat,
    tick: state.tick,
    room,
    present: inRoom(state, room).filter((other) => other !== seat),
    ...doors,
    bodies: bodiesIn(state, room),
    tasks: [...tasks],
    cooldown: seat === state.impostor ? Math.max(0, state.armedAt - state.tick) : null,
  };
  emit([seat], describe(sight), told("sees", sight));
}

function whereabouts(state: State, seat: Seat): string {
  const { room, doing, to } = playerAt(state, seat);
  return doing === "move" ? `${seat} ${room} to ${to}` : `${seat} ${room}${doing === "task" ? " (task)" : ""}`;
}

/** The truth about the whole ship, for researchers alone. */
export function chart({ state, emit }: Ship): void {
  const { tick, players, bodies } = structuredClone({ tick: state.tick, players: state.players, bodies: state.bodies });
  const places = Object.keys(players).map((seat) => whereabouts(state, seat));
  emit([], `Tick ${tick}: ${places.join(", ")}.`, told("ship", { tick, players, bodies }));
}
