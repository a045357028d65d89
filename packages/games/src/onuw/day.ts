import { chance, type Seat } from "@ceteris/engine";
import { doNext, type Rule, removed, task, told } from "../common/agenda";
import { countVotes, mostVoted } from "../common/ballot";
import { askEach, chosen, others, playerChoice } from "../common/seats";
import { freeTurn, talkRule } from "../common/talk";
import { type Camp, type Role, withArticle } from "./options";
import { type Cards, holders, type State, seatsBy } from "./table";

export function listCards(cards: Cards): string {
  return Object.entries(cards)
    .map(([place, role]) => `${place} ${role}`)
    .join(", ");
}

export const dawn: Rule<State> = {
  phase: "dawn",
  resolve({ state, emit }): void {
    state.round = 1;
    emit([], `The cards at dawn: ${listCards(state.cards)}.`, told("cards", { cards: { ...state.cards } }));
    const order = chance(state.seed, state.round, "speaking order").shuffle(state.seats);
    emit("all", `Day breaks. Speaking order: ${order.join(", ")}.`, told("order", { order }));
    const turns = Array.from({ length: state.options.talkRounds }, () => order).flat();
    doNext(state, ...turns.map((seat) => task("talk", seat)), task("vote"));
  },
};

export const talk = talkRule<State>("talk", ({ agenda, seats }, seat) => {
  const later = agenda.filter(({ type }) => type === "talk").length > seats.length;
  return freeTurn(seat, `It is your ${later ? "" : "last "}turn to speak.`, { forkable: true });
});

function winnersOf(state: State, dead: Seat[]): Camp[] {
  const died = (role: Role): boolean => dead.some((seat) => state.cards[seat] === role);
  const plays = (role: Role): boolean => holders(state, state.cards, role).length > 0;
  const wins: Record<Camp, boolean> = {
    village: plays("werewolf") ? died("werewolf") : dead.length === 0,
    wolves: plays("werewolf")
      ? !died("werewolf") && !died("tanner")
      : plays("minion") && dead.some((seat) => state.cards[seat] !== "minion"),
    tanner: died("tanner"),
  };
  return (Object.keys(wins) as Camp[]).filter((camp) => wins[camp]);
}

export const vote: Rule<State> = {
  phase: "vote",
  decisions: (state) =>
    askEach(state.seats, "vote", "Vote for the player who is to die.", (seat) => ({
      target: playerChoice(state, others(state.seats, seat)),
    })),
  resolve({ state, emit }, _, moves): void {
    const totals = countVotes(emit, { name: "execution" }, moves);
    const executed = mostVoted(totals, state.seats).filter((seat) => (totals.get(seat) as number) > 1);
    const shot = executed
      .flatMap((seat) => (state.cards[seat] === "hunter" ? (chosen(moves, seat, "target") ?? []) : []))
      .filter((seat) => !executed.includes(seat));
    const dead = [...executed, ...shot];
    for (const seat of dead) {
      const role = state.cards[seat] as Role;
      const [cause, fate] = shot.includes(seat) ? ["shot", "is shot by the hunter"] : ["executed", "is executed"];
      emit("all", `${seat} ${fate}, and was ${withArticle(role)}.`, removed(seat, cause, role));
    }
    if (dead.length === 0) emit("all", "Nobody has more than one vote, so nobody dies.", told("spared"));

    const winners = winnersOf(state, dead);
    state.result = { winners, seats: seatsBy(state, state.cards) };
    const verdicts = winners.map((camp) => `The ${camp} ${camp === "wolves" ? "win" : "wins"}.`);
    const text = `${verdicts.join(" ") || "Nobody wins."} The cards: ${listCards(state.cards)}.`;
    emit("all", text, told("end", { winners: [...winners], cards: { ...state.cards } }));
  },
};
