import { type Decision, type Moves, record, type Seat } from "@ceteris/engine";
import { SHERIFF_WEIGHT } from "./options";
import { chosen, others, playerChoice, type State, type Table } from "./table";

export type Ballot = "election" | "execution" | "revote";

export function ballots(state: State, ballot: Ballot, voters: Seat[], targets: Seat[], question: string): Decision[] {
  return voters.map((seat) => ({
    seat,
    kind: ballot === "election" ? "elect" : "vote",
    question,
    form: record({ target: playerChoice(state, others(targets, seat), "abstain") }),
  }));
}

/** Shows the votes, all at once, and gives those with the most: nobody if all abstained. */
export function count({ state, emit }: Table, ballot: Ballot, moves: Moves): Seat[] {
  const totals = new Map<Seat, number>();
  for (const seat of Object.keys(moves)) {
    const answer = chosen(moves, seat, "target");
    const target = answer === undefined || answer === "abstain" ? null : answer;
    const weight = seat === state.sheriff ? SHERIFF_WEIGHT : 1;
    if (target) totals.set(target, (totals.get(target) ?? 0) + weight);
    const vote = ballot === "election" ? `for ${target} as sheriff` : `against ${target}`;
    const text = target ? `${seat} votes ${vote}.` : `${seat} abstains.`;
    emit("all", text, { type: "voted", seat, ballot, target, weight, byDefault: !answer });
  }
  const most = Math.max(...totals.values());
  return state.seats.filter((seat) => totals.get(seat) === most);
}
