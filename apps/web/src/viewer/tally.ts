import type { EventOf, Seat } from "@ceteris/engine";
import type { Skin } from "./skins/skin";

interface VoteGroup {
  /** Null for those who abstained. */
  target: Seat | null;
  total: number;
  votes: EventOf<"voted">[];
}

/** One ballot's votes by target, the most first and abstentions last. */
export function tally(votes: readonly EventOf<"voted">[]): VoteGroup[] {
  const groups = [...new Set(votes.map(({ target }) => target))].map((target): VoteGroup => {
    const cast = votes.filter((vote) => vote.target === target);
    return { target, votes: cast, total: target ? cast.reduce((sum, { weight }) => sum + weight, 0) : 0 };
  });
  return groups.sort((a, b) => b.total - a.total);
}

export function targetTitle({ targetTitle: own }: Skin, target: Seat | null): string {
  return own?.(target) ?? target ?? "Abstain";
}
