import { record, type Seat } from "@ceteris/engine";
import { doNext, type Rule, type Table, task, told } from "../common/agenda";
import { chosen, others, playerChoice } from "../common/seats";
import { withArticle } from "./options";
import type { State } from "./table";

const FATES = { killed: "was killed in the night", executed: "is executed", shot: "is shot" };

export function remove({ state, emit }: Table<State>, seat: Seat, cause: keyof typeof FATES): void {
  state.alive = others(state.alive, seat);
  const role = state.options.revealRoles ? (state.roles[seat] as string) : null;
  emit("all", `${seat} ${FATES[cause]}${role ? `, and was ${withArticle(role)}` : ""}.`, {
    type: "removed",
    seat,
    cause,
    role,
  });
  if (state.sheriff === seat) doNext(state, task("badge", seat));
  if (state.roles[seat] === "hunter" && state.poisoned !== seat) doNext(state, task("hunter", seat));
  if (cause === "executed") doNext(state, task("lastWords", seat));
}

export const hunter: Rule<State> = {
  phase: "hunter",
  decisions: (state, { seats }) =>
    seats.map((seat) => ({
      seat,
      kind: "shoot",
      question: "You leave the game as the hunter. Shoot one player, or nobody.",
      form: record({ target: playerChoice(state, state.alive, "nobody") }),
    })),
  resolve(table, { seats }, moves): void {
    const seat = seats[0] as Seat;
    const answer = chosen(moves, seat, "target");
    const target = answer === undefined || answer === "nobody" ? null : answer;
    const act = { type: "acted", seat, action: "shoot", target, byDefault: !answer } as const;
    // A hunter who holds fire is not given away.
    if (target) table.emit("all", `${seat}, the hunter, shoots ${target}.`, act);
    else table.emit([seat], `${seat} shoots nobody.`, act);
    if (target) remove(table, target, "shot");
  },
};

export const badge: Rule<State> = {
  phase: "badge",
  decisions: (state, { seats }) =>
    seats.map((seat) => ({
      seat,
      kind: "badge",
      question: "You leave the game as sheriff. Pass the badge on, or destroy it.",
      form: record({ target: playerChoice(state, state.alive, "destroy") }),
    })),
  resolve({ state, emit }, { seats }, moves): void {
    const seat = seats[0] as Seat;
    const answer = chosen(moves, seat, "target");
    const target = answer === undefined || answer === "destroy" ? null : answer;
    state.sheriff = target;
    const text = target ? `${seat} passes the badge to ${target}.` : `${seat} destroys the badge.`;
    emit("all", text, { type: "acted", seat, action: "badge", target, byDefault: !answer });
    emit("all", target ? `${target} is the sheriff.` : "There is no sheriff.", told("sheriff", { seat: target }));
  },
};
