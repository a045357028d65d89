import { numberedSeats } from "../common/seats";
import { MOVE_TICKS, type Options, TASK_TICKS, TURNS_EACH } from "./options";
import { exitsOf, FIRST_ROOM, gridOf } from "./rooms";

export function rulesText(options: Options): string {
  const grid = gridOf(options);
  const doors = grid.flat().map((room) => {
    const exits = exitsOf(grid, room).map(({ direction, to }) => `${direction} to the ${to}`);
    return `From the ${room}: ${exits.join(", ")}.`;
  });
  return [
    "You are playing Among Us. Play to win for your side.",
    "",
    "# Rules",
    `The seats are ${numberedSeats(options.players).join(", ")}. One is secretly the impostor, and the rest are crewmates. Each crewmate has ${options.tasks} tasks.`,
    `The crew wins by ejecting the impostor, or when the living have finished their tasks. The impostor wins when only one crewmate is left. After ${options.maxTicks} ticks nobody wins.`,
    `All start in the ${FIRST_ROOM}. ${doors.join(" ")}`,
    `On each tick the idle players act at once. A move takes ${MOVE_TICKS} ticks, spent in no room. A task takes ${TASK_TICKS} ticks in its room: a player doing one sees nothing, and looks like one who waits. Any other action takes one tick.`,
    `The impostor may kill a player in the same room, but must wait ${options.cooldown} ticks after the start, a kill or a meeting. All in the room who are not doing a task see the kill.`,
    `A crewmate in a room with a body may report it, which starts a meeting. Each living player speaks ${TURNS_EACH} times, in at most ${options.maxWords} words; any more are cut off. Call players by their seats.`,
    "Then all vote at once. The player with the most votes is ejected; after a tie, or if skip has the most, nobody is.",
    `After a meeting the bodies are gone, and all are back in the ${FIRST_ROOM}.`,
    "You will also be asked in private who the impostor is. Nobody sees those answers, so give your honest view. An impostor_chance is in percent, and yours should add up to 100.",
  ].join("\n");
}
