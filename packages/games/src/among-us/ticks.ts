import { chance, choice, type Decision, type Moves, type Seat } from "@ceteris/engine";
import { acted, removed, told } from "../common/agenda";
import { askEach } from "../common/seats";
import { MOVE_TICKS, TASK_TICKS, TURNS_EACH } from "./options";
import { DIRECTIONS, exitsOf, gridOf } from "./rooms";
import { bodiesIn, inRoom, living, playerAt, type Ship, type State, settle } from "./ship";
import { chart, look, type Movement } from "./sight";

const DEEDS: Record<string, string> = { wait: "waits", task: "starts a task", report: "reports", kill: "strikes" };

function idle(state: State): Seat[] {
  return living(state).filter((seat) => playerAt(state, seat).until <= state.tick);
}

function actionsOf(state: State, seat: Seat): string[] {
  const { room, tasks } = playerAt(state, seat);
  const isImpostor = seat === state.impostor;
  const prey = isImpostor && state.tick >= state.armedAt ? inRoom(state, room).filter((other) => other !== seat) : [];
  return [
    ...(!isImpostor && bodiesIn(state, room).length > 0 ? ["report"] : []),
    ...(tasks.includes(room) ? ["task"] : []),
    ...prey.map((other) => `kill ${other}`),
    ...exitsOf(gridOf(state.options), room).map(({ direction }) => direction),
    "wait",
  ];
}

export function actionDecisions(state: State): Decision[] {
  const among = ["report", "task", ...state.seats.map((seat) => `kill ${seat}`), ...DIRECTIONS, "wait"];
  return askEach(idle(state), "action", "What do you do?", (seat) => ({
    action: choice("action", actionsOf(state, seat), among),
  }));
}

function kill({ state, emit }: Ship, victim: Seat): void {
  const { room } = playerAt(state, victim);
  const witnesses = inRoom(state, room).filter((seat) => seat !== victim && playerAt(state, seat).doing !== "task");
  const { impostor, tick } = state;
  delete state.players[victim];
  state.bodies.push({ seat: victim, room });
  state.armedAt = tick + state.options.cooldown;
  // An event each, since a shared audience would show who was watching and who was at a task.
  for (const seat of witnesses)
    emit([seat], `${impostor} kills ${victim} in the ${room}.`, told("kill", { seat: impostor, victim, room, tick }));
  emit([victim], `${victim} is dead.`, removed(victim, "killed", "crewmate"));
}

function callMeeting({ state, emit }: Ship, reporter: Seat): void {
  const { room } = playerAt(state, reporter);
  const [found, dead] = [bodiesIn(state, room), state.bodies.map(({ seat }) => seat).sort()];
  const order = chance(state.seed, state.round, "speaking order").shuffle(living(state));
  state.speakers = Array.from({ length: TURNS_EACH }, () => order).flat();
  emit(
    "all",
    `${reporter} reports the body of ${found.join(" and ")} in the ${room}. A meeting begins. Newly dead: ${dead.join(", ")}. Speaking order: ${order.join(", ")}.`,
    told("meeting", { reporter, room, found, dead, order, tick: state.tick }),
  );
}

/** Runs the clock on to the next tick on which someone decides, and shows the idle what is around them. */
function passTime(ship: Ship): void {
  const { state } = ship;
  const passages = (seats: Seat[], here: "room" | "to", room: string): Movement[] =>
    seats.flatMap((seat) => {
      const player = playerAt(state, seat);
      const far = (here === "room" ? player.to : player.room) as string;
      return player.doing === "move" && player[here] === room ? [{ seat, room: far }] : [];
    });
  const leaving = living(state).filter((seat) => playerAt(state, seat).until === state.tick + MOVE_TICKS);
  state.tick = Math.min(state.options.maxTicks, ...living(state).map((seat) => playerAt(state, seat).until));
  const done = idle(state);
  const doors = done.map((seat) => {
    const { room, doing, to } = playerAt(state, seat);
    const arrived = passages(done, "to", to ?? room).filter((passage) => passage.seat !== seat);
    return { arrived, left: doing === "wait" ? passages(leaving, "room", room) : [] };
  });
  for (const seat of done) {
    const { room, doing, to, tasks } = playerAt(state, seat);
    const undone = doing === "task" ? tasks.toSpliced(tasks.indexOf(room), 1) : tasks;
    state.players[seat] = { room: to ?? room, doing: "wait", to: null, until: state.tick, tasks: undone };
  }
  chart(ship);
  if (settle(ship)) return;
  for (const [index, seat] of done.entries()) look(ship, seat, doors[index] as (typeof doors)[number]);
}

/** Tasks begin first, then a kill falls, then a report is heard, and only then does anyone leave a room. */
export function resolveTick(ship: Ship, moves: Moves): void {
  const { state, emit } = ship;
  const acts = Object.entries(moves).map(([seat, move]) => {
    const chosen = move.type === "answer" ? (move.answer as { action: string }).action : null;
    const [action = "wait", target = null] = chosen?.split(" ") ?? [];
    emit([seat], `${seat} ${DEEDS[action] ?? `goes ${action}`}.`, acted(seat, action, target, chosen === null));
    const player = playerAt(state, seat);
    player.until = state.tick + (action === "task" ? TASK_TICKS : 1);
    if (action === "task") player.doing = "task";
    return { seat, action, target };
  });
  const victim = acts.find(({ action }) => action === "kill")?.target;
  if (victim) kill(ship, victim);
  const survivors = acts.filter(({ seat }) => seat !== victim);
  const reporters = survivors.filter(({ action }) => action === "report").map(({ seat }) => seat);
  if (settle(ship) || reporters.length > 0) {
    chart(ship);
    if (!state.result) callMeeting(ship, chance(state.seed, state.round, "reporter").pick(reporters));
    return;
  }
  for (const { seat, action } of survivors) {
    const player = playerAt(state, seat);
    const exit = exitsOf(gridOf(state.options), player.room).find(({ direction }) => direction === action);
    if (exit) Object.assign(player, { doing: "move", to: exit.to, until: state.tick + MOVE_TICKS });
  }
  passTime(ship);
}
