import { record, type Seat } from "@ceteris/engine";
import { withArticle } from "./options";
import { chosen, doNext, others, playerChoice, type Rule, type Table, task, told } from "./table";

export function remove({ state, emit }: Table, seat: Seat, cause: "killed" | "executed"): void {
  state.alive = others(state.alive, seat);
  const role = state.options.revealRoles ? (state.roles[seat] as string) : null;
  const fate = cause === "killed" ? "was killed in the night" : "is executed";
  emit("all", `${seat} ${fate}${role ? `, and was ${withArticle(role)}` : ""}.`, {
    type: "removed",
    seat,
    cause,
    role,
  });
  if (state.sheriff === seat) doNext(state, task("badge", seat));
  if (cause === "executed") doNext(state, task("lastWords", seat));
}

export const badge: Rule = {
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
