import { chance, choice, type Decision, type Moves, type Seat } from "@ceteris/engine";
import { acted, doNext, type Rule, type Table, task, told } from "../common/agenda";
import { askEach, chosen } from "../common/seats";
import { ballots, count } from "./ballot";
import type { State } from "./table";

function either(seats: Seat[], kind: string, question: string, options: string[]): Decision[] {
  return askEach(seats, kind, question, () => ({ choice: choice("choice", options) }));
}

/** Those who chose `action`. A default move chooses nothing, and is on record for researchers alone. */
function whoChose({ emit }: Table<State>, moves: Moves, action: string, does: string): Seat[] {
  return Object.keys(moves).filter((seat) => {
    const answer = chosen(moves, seat, "choice");
    const act = acted(seat, action, null, !answer);
    if (!answer) emit([], `${seat} does not ${action}.`, act);
    if (answer === action) emit("all", `${seat} ${does}.`, act);
    return answer === action;
  });
}

function seatSheriff({ state, emit }: Table<State>, seat: Seat | null, how = ""): void {
  state.sheriff = seat;
  emit("all", seat ? `${seat} is the sheriff${how}.` : "There is no sheriff.", told("sheriff", { seat }));
}

export const candidacy: Rule<State> = {
  phase: "election",
  decisions: (state) => either(state.alive, "candidacy", "Do you run for sheriff?", ["run", "pass"]),
  resolve(table, _, moves): void {
    const { state } = table;
    const candidates = whoChose(table, moves, "run", "runs for sheriff");
    if (candidates.length < 2) {
      seatSheriff(table, candidates[0] ?? null, ", unopposed");
      return;
    }
    const speeches = chance(state.seed, state.round, "campaign order").shuffle(candidates);
    doNext(state, ...speeches.map((seat) => task("campaign", seat)), task("withdrawal", ...candidates));
  },
};

export const withdrawal: Rule<State> = {
  phase: "election",
  decisions: (_, { seats }) =>
    either(seats, "withdrawal", "Do you stay in the race for sheriff?", ["stay", "withdraw"]),
  resolve(table, { seats }, moves): void {
    const gone = whoChose(table, moves, "withdraw", "withdraws");
    const left = seats.filter((seat) => !gone.includes(seat));
    table.state.voters = table.state.alive.filter((seat) => !seats.includes(seat));
    if (left.length < 2) seatSheriff(table, left[0] ?? null, ", unopposed");
    else doNext(table.state, task("election", ...left));
  },
};

export const election: Rule<State> = {
  phase: "election",
  decisions: (state, { seats }) => ballots(state, "election", state.voters, seats, "Vote for a sheriff."),
  resolve(table, { seats }, moves): void {
    const leaders = count(table, "election", moves);
    const sheriff = chance(table.state.seed, table.state.round, "election").pick(leaders.length > 0 ? leaders : seats);
    seatSheriff(table, sheriff, leaders.length === 1 ? "" : ", drawn by lot");
  },
};
