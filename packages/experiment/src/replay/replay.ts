import { isDeepStrictEqual } from "node:util";
import { type Agent, allOrFail, type MoveSource, playStep, playThrough } from "@ceteris/agents";
import {
  type Deal,
  eventsOf,
  forkAt,
  type GameEvent,
  type Match,
  type Move,
  retold,
  type Seat,
  type Segment,
  segmentFrom,
  type Transcript,
} from "@ceteris/engine";
import { rewriteSchema } from "@ceteris/wording";
import { z } from "zod";
import { getOrInsert } from "../collections";
import { type Design, outcomesIn } from "../design/outcomes";
import type { SceneOptions } from "../scenes/game";
import { close } from "./closing";
import type { Change, Intervention } from "./intervention";
import { turnAt, type Unit } from "./units";

export const loggedRewriteSchema = rewriteSchema.extend({
  statement: z.string(),
  speaker: z.string(),
  predicate: z.string().nullable(),
  forked: z.boolean(),
});
type LoggedRewrite = z.output<typeof loggedRewriteSchema>;

export interface Replayed {
  /** From the fork on, or from an earlier turn of a scene whose words a condition changed. */
  segment: Segment;
  rewrites: LoggedRewrite[];
  outcomes: Record<string, number | null>;
}

const forks = new WeakMap<Transcript, Map<number, Match>>();

/** A match is never changed, so the replays of a unit can start from one. */
function forkOf(deal: Deal, parent: Transcript, position: number): Match {
  // Under a study's conditions, a deal may differ from one replay to the next.
  if (deal.aside || (deal.options as SceneOptions).fields) return forkAt(deal, parent, position);
  const known = getOrInsert(forks, parent, () => new Map<number, Match>());
  return getOrInsert(known, position, () => forkAt(deal, parent, position));
}

/** A turn's rewrites, by its position and its speaker. */
type Rewritten = Map<string, (Change | null)[]>;

function logOf(events: readonly GameEvent[], rewritten: Rewritten, fork: number): LoggedRewrite[] {
  if (rewritten.size === 0) return [];
  const left = new Map([...rewritten].map(([turn, rewrites]) => [turn, [...rewrites]]));
  return eventsOf(events, "meant").flatMap(({ position, seat, id, predicate }): LoggedRewrite[] => {
    const rewrite = left.get(`${position} ${seat}`)?.shift();
    const where = { statement: id, speaker: seat, predicate: predicate?.predicate ?? null, forked: position === fork };
    if (!rewrite) return [];
    const { refinement: _, edited: __, ...logged } = rewrite;
    return [Object.assign(logged, where)];
  });
}

/** The parent as it would read had the intervention been at work from the start, with no move changed. */
async function asTrait(
  parent: Transcript,
  fork: number,
  intervention: Intervention,
  rewritten: Rewritten,
): Promise<Transcript> {
  const spoken = eventsOf(parent.events, "said").flatMap(({ position }) => (position < fork ? position : []));
  await allOrFail(
    [...new Set(spoken)].map(async (position) => {
      const turn = turnAt(parent, position);
      rewritten.set(`${position} ${turn.view.seat}`, await intervention(turn));
    }),
  );
  return retold(parent, new Map(logOf(parent.events, rewritten, fork).map((each) => [each.statement, each.delivered])));
}

/**
 * Plays a unit's round again from its fork. The forked turn is read from the parent, and every later call is
 * made afresh. With no intervention it is a control.
 */
export async function playReplay(
  deal: Deal,
  parent: Transcript,
  unit: Unit,
  agent: Agent,
  intervention?: Intervention,
  design: Design & { keptFrom?: number } = {},
  onStep?: (match: Match) => void,
): Promise<Replayed> {
  const { fork, round, speaker } = unit;
  const rewritten: Rewritten = new Map();

  const mover: MoveSource = async (view, decision, { position, phase, match }) => {
    const move =
      position === fork ? (parent.steps[fork]?.moves[view.seat] as Move) : await agent.move(view, decision, position);
    if (move.type !== "speech" || !intervention) return move;
    const played = [...match.transcript.steps, { moves: { [view.seat]: move } }];
    const rewrites = await intervention({ view, position, phase, utterances: move.utterances, played });
    rewritten.set(`${position} ${view.seat}`, rewrites);
    const utterances = move.utterances.map((utterance, index) => ({
      predicate: utterance.predicate,
      natural: utterance.natural,
      delivered: rewrites[index]?.delivered ?? utterance.delivered,
      refinement: rewrites[index]?.refinement,
      edited: rewrites[index]?.edited ?? utterance.edited,
    }));
    return { ...move, utterances };
  };

  const past = intervention?.trait ? await asTrait(parent, fork, intervention, rewritten) : parent;
  const probedBefore = parent.probes.filter(({ position }) => position === fork);
  const forked = await playStep(forkOf(deal, past, fork), mover, probedBefore);
  const played = design.replay === "probe" ? forked : await playThrough(forked, round, agent, mover, onStep);
  const { transcript } = await close(played, agent, unit, design);
  const input = { replay: transcript, baseline: parent, round, fork, speaker };
  return {
    segment: segmentFrom(transcript, design.keptFrom ?? fork),
    rewrites: logOf(transcript.events, rewritten, fork),
    outcomes: Object.fromEntries(outcomesIn(deal.game, design).map(({ name, compute }) => [name, compute(input)])),
  };
}

/** The first step at which a seat decided otherwise. Speech counts by its predicates, and not by its words. */
export function firstChange(
  baseline: Transcript,
  replay: Transcript,
  fork: number,
): { position: number; seats: Seat[] } | null {
  const decided = (move: Move | undefined): unknown =>
    move?.type === "speech"
      ? [move.utterances.map(({ predicate }) => predicate), move.answer]
      : move?.type === "answer"
        ? move.answer
        : move;
  for (let position = fork; position < Math.min(baseline.steps.length, replay.steps.length); position++) {
    const [before = {}, after = {}] = [baseline.steps[position]?.moves, replay.steps[position]?.moves];
    const seats = Object.keys(after).filter((seat) => !isDeepStrictEqual(decided(before[seat]), decided(after[seat])));
    if (seats.length > 0) return { position, seats };
  }
  return null;
}
