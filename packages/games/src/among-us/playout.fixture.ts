import { seededRandom } from "@ceteris/stats";
import fc from "fast-check";
import { dealt } from "./among-us";
import { DIRECTIONS, gridOf } from "./rooms";

export const tables = fc.record({
  players: fc.integer({ min: 4, max: 6 }),
  layout: fc.constantFrom("2x2", "1x3", "2x1", "2x3", "3x2"),
  tasks: fc.integer({ min: 2, max: 6 }),
  cooldown: fc.integer({ min: 1, max: 6 }),
  maxTicks: fc.integer({ min: 1, max: 25 }),
  surveyEachMessage: fc.boolean(),
});

/**
 * Another player is the impostor, unless `me` is, and the others have other tasks. They keep the same places in both
 * worlds, but only in one may a stay be spent on a task. A kill falls where either impostor could have made it.
 */
export function otherWorld({ game, options, seed }, me, random) {
  const { seats, players, impostor } = game.setup(options, seed).state;
  const double = impostor === me ? me : random.pick(seats.filter((seat) => seat !== me && seat !== impostor));
  const drawn = () => Array.from({ length: options.tasks }, () => random.pick(gridOf(options).flat()));
  const suspects = [impostor, double];
  return {
    setup: dealt(options, seed, double, (seat) => (seat === me ? players[me].tasks : drawn())),
    answer({ seat, kind, form }, { state }, { own }) {
      if (kind !== "action" || seat === me) return;
      if (state.tick % 3 !== 0) return { action: "wait" };
      const legal = form.fields.action.options;
      const luck = (whose) => seededRandom(seed, state.tick, whose);
      const stays = (whose) => luck(whose).float() < 0.7;
      if (legal.includes("report") && !suspects.includes(seat)) return { action: "report" };
      if (!stays(seat)) return { action: luck(seat).pick(legal.filter((action) => DIRECTIONS.includes(action))) };
      const kill = legal.find((action) => action.startsWith("kill") && !suspects.includes(action.slice(5)));
      const beside = (other) => state.players[other]?.room === state.players[seat].room && stays(other);
      if (kill && suspects.every(beside)) return { action: kill };
      return { action: legal.includes("task") && own.float() < 0.5 ? "task" : "wait" };
    },
    reveals: ({ kind, cause }, twin) =>
      kind === "end" || (kind === "kill" && twin?.kind === kind) || cause === "ejected",
  };
}
