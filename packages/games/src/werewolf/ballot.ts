import type { Decision, Moves, Seat } from "@ceteris/engine";
import type { Table } from "../common/agenda";
import { countVotes, mostVoted } from "../common/ballot";
import { askEach, others, playerChoice } from "../common/seats";
import { SHERIFF_WEIGHT } from "./options";
import type { State } from "./table";

export type Ballot = "election" | "execution" | "revote";

export function ballots(state: State, ballot: Ballot, voters: Seat[], targets: Seat[], question: string): Decision[] {
  return askEach(voters, ballot === "election" ? "elect" : "vote", question, (seat) => ({
    target: playerChoice(state, others(targets, seat), "abstain"),
  }));
}

/** Shows the votes, all at once, and gives those with the most: nobody if all abstained. */
export function count({ state, emit }: Table<State>, ballot: Ballot, moves: Moves): Seat[] {
  const wording = ballot === "election" ? { wording: (target: Seat): string => `for ${target} as sheriff` } : {};
  const weightOf = (seat: Seat): number => (seat === state.sheriff ? SHERIFF_WEIGHT : 1);
  return mostVoted(countVotes(emit, { name: ballot, weightOf, ...wording }, moves), state.seats);
}
