import { chance, choice, record, type Seat } from "@ceteris/engine";
import { doNext, type Rule, type Table, task, told } from "../common/agenda";
import { chosen } from "../common/seats";
import { ballots, count } from "./ballot";
import { remove } from "./removal";
import { type State, winner } from "./table";

const DIRECTIONS = ["ascending", "descending"];

function speakingOrder(state: State, direction: string | undefined): Seat[] {
  const { sheriff } = state;
  if (!sheriff) return chance(state.seed, state.round, "speaking order").shuffle(state.alive);
  const circle = direction === "ascending" ? state.seats : state.seats.toReversed();
  const start = circle.indexOf(state.victim ?? sheriff) + 1;
  const round = [...circle.slice(start), ...circle.slice(0, start)];
  return [...round.filter((seat) => seat !== sheriff && state.alive.includes(seat)), sheriff];
}

export const nextDay: Rule<State> = {
  phase: "morning",
  resolve({ state, emit }): void {
    const camp = winner(state);
    if (camp || state.round >= state.options.maxDays) {
      state.result = { winners: camp ? [camp] : [] };
      const text = {
        village: "The village wins.",
        wolves: "The wolves win.",
        none: "The days are up, and nobody wins.",
      };
      emit("all", text[camp ?? "none"], told("end", { winner: camp }));
      return;
    }
    state.round += 1;
    emit(
      "all",
      `Day ${state.round} begins. Alive: ${state.alive.join(", ")}.`,
      told("day", { alive: [...state.alive] }),
    );
    doNext(state, task("direction"), task("vote"), task("dusk"), task("ratings"), task("nextDay"));
  },
};

export const direction: Rule<State> = {
  phase: "morning",
  decisions: ({ sheriff, victim }) =>
    (sheriff ? [sheriff] : []).map((seat) => ({
      seat,
      kind: "direction",
      question: `As sheriff, choose which way the talk goes by seat number, starting beside ${victim ?? seat}.`,
      form: record({ direction: choice("direction", DIRECTIONS) }),
    })),
  resolve({ state, emit }, _, moves): void {
    const answer = state.sheriff ? chosen(moves, state.sheriff, "direction") : undefined;
    const order = speakingOrder(state, answer ?? chance(state.seed, state.round, "direction").pick(DIRECTIONS));
    const byDefault = state.sheriff !== null && !answer;
    emit("all", `Speaking order: ${order.join(", ")}.`, told("order", { order, byDefault }));
    const turns = Array.from({ length: state.options.talkRounds }, () => order).flat();
    doNext(state, ...turns.map((seat) => task("talk", seat)));
  },
};

function execute(table: Table<State>, leaders: Seat[]): void {
  if (leaders.length === 1) remove(table, leaders[0] as Seat, "executed");
  else table.emit("all", "Nobody is executed.", told("spared"));
}

export const vote: Rule<State> = {
  phase: "vote",
  decisions: (state) => ballots(state, "execution", state.alive, state.alive, "Vote to execute."),
  resolve(table, _, moves): void {
    const leaders = count(table, "execution", moves);
    if (leaders.length < 2) {
      execute(table, leaders);
      return;
    }
    table.emit("all", `The vote is tied between ${leaders.join(", ")}.`, told("tie", { seats: leaders }));
    const { options, seed, round } = table.state;
    if (options.tieByLot) {
      const seat = chance(seed, round, "tie").pick(leaders);
      table.emit("all", `The lot falls on ${seat}.`, told("lot", { seat }));
      execute(table, [seat]);
    } else doNext(table.state, ...leaders.map((seat) => task("defence", seat)), task("revote", ...leaders));
  },
};

export const revote: Rule<State> = {
  phase: "revote",
  decisions: (state, { seats }) => ballots(state, "revote", state.alive, seats, "Vote again, among the tied."),
  resolve: (table, _, moves) => execute(table, count(table, "revote", moves)),
};

export const dusk: Rule<State> = {
  phase: "night",
  resolve({ state }): void {
    if (!winner(state)) doNext(state, task("night"), task("witch"), task("dawn"));
  },
};
