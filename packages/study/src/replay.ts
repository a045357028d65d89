import { isDeepStrictEqual } from "node:util";
import { type Agent, type Mover, playThrough } from "@ceteris/agents";
import {
  type Deal,
  eventsOf,
  forkAt,
  type Move,
  type Seat,
  type Stretch,
  stretchFrom,
  type Transcript,
} from "@ceteris/engine";
import type { Rewrite } from "@ceteris/wording";
import type { Intervention } from "./intervention";
import type { Unit } from "./plan";

export interface LoggedRewrite extends Rewrite {
  statement: string;
  speaker: Seat;
  predicate: string | null;
  forked: boolean;
}

export interface Replayed {
  /** From the fork on. */
  stretch: Stretch;
  rewrites: LoggedRewrite[];
  outcomes: Record<string, number | null>;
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
): Promise<Replayed> {
  const { fork, round, speaker } = unit;
  const rewritten = new Map<string, (Rewrite | null)[]>();

  const mover: Mover = async (view, decision, { position, phase }) => {
    const move =
      position === fork ? (parent.steps[fork]?.moves[view.seat] as Move) : await agent.move(view, decision, position);
    if (move.type !== "speech" || !intervention) return move;
    const rewrites = await intervention({ view, position, phase, utterances: move.utterances });
    rewritten.set(`${position} ${view.seat}`, [...rewrites]);
    const utterances = move.utterances.map((utterance, index) => ({
      ...utterance,
      delivered: rewrites[index]?.delivered ?? utterance.delivered,
    }));
    return { ...move, utterances };
  };

  const { transcript } = await playThrough(forkAt(deal, parent, fork), round, agent, mover);
  const stretch = stretchFrom(transcript, fork);
  const rewrites = eventsOf(stretch.events, "meant").flatMap(({ position, seat, id, predicate }): LoggedRewrite[] => {
    const rewrite = rewritten.get(`${position} ${seat}`)?.shift();
    return rewrite
      ? [
          {
            ...rewrite,
            statement: id,
            speaker: seat,
            predicate: predicate?.predicate ?? null,
            forked: position === fork,
          },
        ]
      : [];
  });
  const input = { replay: transcript, baseline: parent, round, fork, speaker };
  return {
    stretch,
    rewrites,
    outcomes: Object.fromEntries(deal.game.outcomes.map(({ name, compute }) => [name, compute(input)])),
  };
}

/** The first step at which a seat decided otherwise. Speech counts by its predicates, and not by its words. */
export function firstChange(
  baseline: Transcript,
  replay: Transcript,
  fork: number,
): { position: number; seats: Seat[] } | null {
  const decided = (move: Move | undefined): unknown =>
    move?.type === "speech" ? move.utterances.map(({ predicate }) => predicate) : move;
  for (let position = fork; position < Math.min(baseline.steps.length, replay.steps.length); position++) {
    const [before = {}, after = {}] = [baseline.steps[position]?.moves, replay.steps[position]?.moves];
    const seats = Object.keys(after).filter((seat) => !isDeepStrictEqual(decided(before[seat]), decided(after[seat])));
    if (seats.length > 0) return { position, seats };
  }
  return null;
}
