import type { GameEvent, Seat } from "@ceteris/engine";
import { eventsOf } from "@ceteris/engine/transcript";

export interface Proposal {
  round: number;
  /** From 1. */
  quest: number;
  /** Null for a team that an imported game's server drew. */
  leader: Seat | null;
  team: Seat[];
  votes: Record<Seat, string | null>;
  /** Null until the vote is in. */
  approved: boolean | null;
}

/** An imported game may give no size for a quest that was never reached, and no count of fails. */
export interface Quest {
  size: number | null;
  failsNeeded: number;
  result: { succeeded: boolean; fails: number | null } | null;
}

export function questsIn(events: readonly GameEvent[]): { quests: Quest[]; proposals: Proposal[] } {
  const told = eventsOf(events, "told");
  const board = (told.find(({ kind }) => kind === "board")?.data.quests ?? []) as { size: number; fails: number }[];
  const results = told.filter(({ kind }) => kind === "quest");
  const byRound = new Map(told.filter(({ kind }) => kind === "proposal").map((event) => [event.round, event.data]));
  const proposals = [...byRound].map(([round, { seat, team }]): Proposal => {
    const votes = eventsOf(events, "voted").filter((vote) => vote.round === round);
    const verdict = told.find((event) => event.round === round && event.kind === "verdict");
    return {
      round,
      quest: results.filter((result) => result.round < round).length + 1,
      leader: seat as Seat | null,
      team: team as Seat[],
      votes: Object.fromEntries(votes.map((vote) => [vote.seat, vote.target])),
      approved: verdict ? Boolean(verdict.data.approved) : null,
    };
  });
  const quests = [0, 1, 2, 3, 4].map((index): Quest => {
    const result = results[index]?.data;
    return {
      size: board[index]?.size ?? proposals.findLast(({ quest }) => quest === index + 1)?.team.length ?? null,
      failsNeeded: board[index]?.fails ?? 1,
      result: result ? { succeeded: Boolean(result.succeeded), fails: (result.fails as number | null) ?? null } : null,
    };
  });
  return { quests, proposals };
}
