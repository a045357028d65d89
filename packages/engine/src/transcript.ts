import type { EventOf, GameEvent, Move, Seat, Segment, Transcript } from "./transcript-schema";

// The dashboard runs this file, so the schemas stay out of it, and zod out of its pages.
export type * from "./transcript-schema";

/** Stands for a seat in an inquiry that goes to the judge model, and in the audience of what the judge may see. */
export const JUDGE: Seat = "judge";

/** All that a seat knows. */
export interface View {
  seat: Seat;
  events: readonly GameEvent[];
}

/**
 * The one place where anything leaves a game for a player. A seat that is told a statement's natural words gets them
 * in place of the delivered ones, so nothing in its view shows that there was a rewrite.
 */
export function viewOf(events: readonly GameEvent[], seat: Seat): View {
  const seen = events.filter(({ audience }) => audience === "all" || audience.includes(seat));
  if (!seen.some(({ type }) => type === "meant")) return { seat, events: seen };
  const natural = new Map(eventsOf(seen, "meant").map(({ id, text }) => [id, text]));
  const asMeant = (event: GameEvent): GameEvent =>
    event.type === "said" ? { ...event, text: natural.get(event.id) ?? event.text } : event;
  return { seat, events: seen.filter(({ type }) => type !== "meant").map(asMeant) };
}

export function eventsOf<Type extends GameEvent["type"]>(events: readonly GameEvent[], type: Type): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}

/** What happened from the step at `position` on. */
export function segmentFrom(segment: Segment, position: number): Segment {
  return {
    steps: segment.steps.slice(position),
    events: segment.events.filter((event) => event.position >= position),
    probes: segment.probes.filter((probe) => probe.position >= position),
    result: segment.result,
  };
}

/** A transcript up to the close of `round`. */
export function throughRound(transcript: Transcript, round: number): Transcript {
  const end = transcript.steps.findIndex((step) => step.round > round);
  return end < 0 ? transcript : graft(transcript, end, { steps: [], events: [], probes: [], result: null });
}

/** A parent up to `position`, and then a replay: the inverse of `segmentFrom`. */
export function graft(parent: Transcript, position: number, replay: Segment): Transcript {
  return {
    seats: parent.seats,
    steps: [...parent.steps.slice(0, position), ...replay.steps],
    events: [...parent.events.filter((event) => event.position < position), ...replay.events],
    probes: [...parent.probes.filter((probe) => probe.position < position), ...replay.probes],
    result: replay.result,
  };
}

/** A transcript in which some statements, by id, were delivered in other words. Every move is otherwise the same. */
export function retold(transcript: Transcript, words: ReadonlyMap<string, string>): Transcript {
  if (words.size === 0) return transcript;
  const said = eventsOf(transcript.events, "said");
  const retell = (move: Move, position: number, seat: Seat): Move => {
    if (move.type !== "speech") return move;
    const ids = said.filter((event) => event.position === position && event.seat === seat).map(({ id }) => id);
    const utterances = move.utterances.map((utterance, index) => ({
      ...utterance,
      delivered: words.get(ids[index] as string) ?? utterance.delivered,
    }));
    return { ...move, utterances };
  };
  return {
    ...transcript,
    steps: transcript.steps.map((step, position) => ({
      ...step,
      moves: Object.fromEntries(Object.entries(step.moves).map(([seat, move]) => [seat, retell(move, position, seat)])),
    })),
    events: transcript.events.map((event) =>
      event.type === "said" ? { ...event, text: words.get(event.id) ?? event.text } : event,
    ),
  };
}
