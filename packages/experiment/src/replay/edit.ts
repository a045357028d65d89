import { eventsOf, type Seat, type SeatInfo, type Segment, type Transcript } from "@ceteris/engine";
import { InputError, quote } from "@ceteris/input";
import { seededRandom } from "@ceteris/stats";
import { rewriteOf } from "@ceteris/wording";
import { z } from "zod";
import { CONTROL, type PlaySpec } from "../design/spec";
import type { Change, Intervention } from "./intervention";
import { checkpointOf, type PlannedUnit, replicatesOf, unitOf } from "./units";

export const EDITED = "edited";

/** An edit as it is stored. */
export const editSchema = z.strictObject({
  study: z.string(),
  game: z.int(),
  replay: z.string().nullable().describe("The replay whose utterance was edited; null for the baseline's."),
  statement: z.string(),
  index: z.int(),
  original: z.string(),
  text: z.string(),
  replicates: z.int(),
});

/** One utterance edited by hand. Its seed is its own, so that no two what-ifs share a simulated answer. */
export interface WhatIfSpec extends PlaySpec {
  /** An imported game can't be played on, so there the listeners are probed right after the edit. */
  replay?: "probe";
  /** Set where it spends from its study's budget. */
  sharesBudget?: boolean;
  edit: z.output<typeof editSchema>;
}

/** The edit is followed to the end of the next round in which it can sway a vote on a player's fate. */
function roundToFollow(parent: Transcript, position: number, round: number): number {
  const votesAhead = eventsOf(parent.events, "voted").some((vote) => vote.round === round && vote.position > position);
  const isLast = parent.result !== null && parent.steps.at(-1)?.round === round;
  return isLast || (votesAhead && checkpointOf(parent, round) >= 0) ? round : round + 1;
}

export function planWhatIf(
  parent: Transcript,
  statement: string,
  replicates: number,
  { scene, recorded }: Pick<PlaySpec, "scene" | "recorded"> = {},
): { unit: PlannedUnit; index: number; original: string } {
  const spoken = eventsOf(parent.events, "said");
  const said = spoken.find(({ id }) => id === statement);
  if (!said) throw new InputError(`There is no statement ${quote(statement)} in this game.`);
  if (recorded && !parent.steps[said.position]?.forkable)
    throw new InputError(
      `Nobody can be asked about statement ${quote(statement)}: its speaker was out, the game was over, or no listener was left.`,
    );
  const speaker = parent.seats.find(({ seat }) => seat === said.seat) as SeatInfo;
  const replays = seededRandom(statement).shuffle([
    ...replicatesOf(EDITED, replicates),
    ...replicatesOf(CONTROL, replicates),
  ]);
  const round = scene || recorded ? said.round : roundToFollow(parent, said.position, said.round);
  return {
    unit: { ...unitOf(speaker, round, said.position), replays },
    index: spoken.filter(({ position, seat }) => position === said.position && seat === said.seat).indexOf(said),
    original: said.text,
  };
}

export function editIntervention({ index, original, text }: WhatIfSpec["edit"], fork: number): Intervention {
  const rewrite: Change = { ...rewriteOf({ text: original }, EDITED, "ungated", text), edited: true };
  return async ({ position, utterances }) =>
    position === fork ? utterances.map((_, at) => (at === index ? rewrite : null)) : [];
}

/** Votes against a seat on the round's first ballot after the fork; null if nobody really voted. */
export function votesAgainst({ events }: Segment, round: number, seat: Seat): number | null {
  const votes = eventsOf(events, "voted").filter((vote) => vote.round === round);
  const ballot = votes.filter(({ position, byDefault }) => position === votes[0]?.position && !byDefault);
  return ballot.length > 0 ? ballot.filter(({ target }) => target === seat).length : null;
}
