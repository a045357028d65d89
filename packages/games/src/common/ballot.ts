import type { Moves, Seat } from "@ceteris/engine";
import type { Emit } from "./agenda";
import { chosen } from "./seats";

export interface Ballot {
  name: string;
  /** The answer's field that holds the vote: by default, `target`. */
  field?: string;
  /** How a vote is told, after "P1 votes": by default, "against P2". */
  wording?(target: string): string;
  weightOf?(voter: Seat): number;
}

/**
 * Shows the votes, all at once, and gives the total for each target. The answer `abstain` and a move made
 * by default count for nothing.
 */
export function countVotes(emit: Emit, ballot: Ballot, moves: Moves): Map<string, number> {
  const totals = new Map<string, number>();
  for (const seat of Object.keys(moves)) {
    const answer = chosen(moves, seat, ballot.field ?? "target");
    const target = answer === undefined || answer === "abstain" ? null : answer;
    const weight = ballot.weightOf?.(seat) ?? 1;
    if (target) totals.set(target, (totals.get(target) ?? 0) + weight);
    const text = target ? `${seat} votes ${ballot.wording?.(target) ?? `against ${target}`}.` : `${seat} abstains.`;
    emit("all", text, { type: "voted", seat, ballot: ballot.name, target, weight, byDefault: !answer });
  }
  return totals;
}

/** Those of the candidates with the most votes, in the candidates' order: none if nobody voted. */
export function mostVoted(totals: ReadonlyMap<string, number>, candidates: readonly string[]): string[] {
  const most = Math.max(...totals.values());
  return candidates.filter((candidate) => totals.get(candidate) === most);
}
