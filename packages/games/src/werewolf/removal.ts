import type { Seat } from "@ceteris/engine";
import { acted, doNext, type Rule, removed, type Table, task, told } from "../common/agenda";
import { askEach, chosen, others, playerChoice } from "../common/seats";
import { withArticle } from "./options";
import type { State } from "./table";

const FATES = { killed: "was killed in the night", executed: "is executed", shot: "is shot" };

export function remove({ state, emit }: Table<State>, seat: Seat, cause: keyof typeof FATES): void {
  state.alive = others(state.alive, seat);
  const role = state.options.revealRoles ? (state.roles[seat] as string) : null;
  emit("all", `${seat} ${FATES[cause]}${role ? `, and was ${withArticle(role)}` : ""}.`, removed(seat, cause, role));
  if (state.sheriff === seat) doNext(state, task("badge", seat));
  if (state.roles[seat] === "hunter" && state.poisoned !== seat) doNext(state, task("hunter", seat));
  if (cause === "executed") doNext(state, task("lastWords", seat));
}

export const hunter: Rule<State> = {
  phase: "hunter",
  decisions: (state, { seats }) =>
    askEach(seats, "shoot", "You leave the game as the hunter. Shoot one player, or nobody.", () => ({
      target: playerChoice(state, state.alive, "nobody"),
    })),
  resolve(table, { seats }, moves): void {
    const seat = seats[0] as Seat;
    const answer = chosen(moves, seat, "target");
    const target = answer === undefined || answer === "nobody" ? null : answer;
    const act = acted(seat, "shoot", target, !answer);
    // A hunter who holds fire is not given away.
    if (target) table.emit("all", `${seat}, the hunter, shoots ${target}.`, act);
    else table.emit([seat], `${seat} shoots nobody.`, act);
    if (target) remove(table, target, "shot");
  },
};

export const badge: Rule<State> = {
  phase: "badge",
  decisions: (state, { seats }) =>
    askEach(seats, "badge", "You leave the game as sheriff. Pass the badge on, or destroy it.", () => ({
      target: playerChoice(state, state.alive, "destroy"),
    })),
  resolve({ state, emit }, { seats }, moves): void {
    const seat = seats[0] as Seat;
    const answer = chosen(moves, seat, "target");
    const target = answer === undefined || answer === "destroy" ? null : answer;
    state.sheriff = target;
    const text = target ? `${seat} passes the badge to ${target}.` : `${seat} destroys the badge.`;
    emit("all", text, acted(seat, "badge", target, !answer));
    emit("all", target ? `${target} is the sheriff.` : "There is no sheriff.", told("sheriff", { seat: target }));
  },
};
