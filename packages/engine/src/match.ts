import { type Random, seededRandom } from "@ceteris/stats";
import { checkAnswer, type Json } from "./form";
import type { Decision, Game, Series } from "./game";
import type { EventDraft, GameEvent, Move, Moves, ProbeAnswer, Seat, Transcript } from "./transcript-schema";

/** What a game starts from. With the moves, it is the whole record. */
export interface Deal {
  game: Game;
  options: unknown;
  seed: string;
  series?: Series;
  /** What some seats are told, from outside the game, just before the step at `position`. */
  aside?: { position: number; audience: readonly Seat[]; text: string };
}

/** A game in play. It is never changed: each step gives a new one. */
export interface Match {
  readonly deal: Deal;
  readonly state: unknown;
  readonly transcript: Transcript;
}

class IllegalMove extends Error {
  readonly code = "illegal_move";
}

/** Chance is keyed and not drawn from a stream, so replays share their luck however their play differs. */
export function chance(seed: string, round: number, purpose: string, seat: Seat = ""): Random {
  return seededRandom(seed, round, purpose, seat);
}

function at(position: number, drafts: EventDraft[]): GameEvent[] {
  // Spreading objects of so many shapes is several times slower.
  return drafts.map((draft) => Object.assign({}, draft, { position }));
}

function asideAt(position: number, { game, aside }: Deal, state: unknown): GameEvent[] {
  if (aside?.position !== position) return [];
  return [{ type: "told", kind: "aside", data: {}, ...game.stage(state), ...aside }];
}

export function begin(deal: Deal): Match {
  const { state, events } = deal.game.setup(deal.options, deal.seed, deal.series);
  const seats = deal.game.seats(state);
  const opening = [...at(-1, events), ...asideAt(0, deal, state)];
  return { deal, state, transcript: { seats, steps: [], events: opening, probes: [], result: null } };
}

function legalSpeech(
  { form, speech }: Decision,
  move: Extract<Move, { type: "speech" }>,
  refuse: (reason: string) => never,
): Extract<Move, { type: "speech" }> {
  const [first, second] = move.utterances;
  if (speech?.free && (second || first?.predicate)) refuse("it must be one message, with no predicate");
  const checked = checkAnswer(
    form,
    speech?.free
      ? { ...move.answer, message: first?.natural ?? "" }
      : { utterances: move.utterances.map(({ predicate }) => predicate) },
  );
  if (!checked.valid) return refuse(checked.reason);
  if (move.utterances.some(({ delivered }) => !delivered.trim())) refuse("an utterance has no words");
  if (first && speech?.maxWords !== undefined && first.natural.split(/\s+/).length > speech.maxWords)
    refuse(`it has over ${speech.maxWords} words`);
  const utterances = move.utterances.map(({ predicate, natural, delivered, refinement, edited }) => ({
    predicate: predicate && { ...predicate },
    natural,
    delivered,
    ...(refinement && { refinement: structuredClone(refinement) }),
    ...(edited && { edited }),
  }));
  const { message: _, utterances: __, ...answer } = checked.value as Record<string, Json>;
  return { type: "speech", utterances, ...(Object.keys(answer).length > 0 && { answer }) };
}

function legal(decision: Decision, move: Move | undefined): Move {
  const refuse = (reason: string): never => {
    throw new IllegalMove(`${decision.seat}'s ${decision.kind} is illegal: ${reason}.`);
  };
  if (!move) return refuse("no move was given");
  if (move.type === "default") return { type: "default" };
  if ((move.type === "speech") !== Boolean(decision.speech)) return refuse("it is the wrong kind of move");
  const thought = move.reasoning && { reasoning: { ...move.reasoning } };
  if (move.type === "speech") return { ...legalSpeech(decision, move, refuse), ...thought };
  const checked = checkAnswer(decision.form, move.answer);
  return checked.valid ? { type: "answer", answer: checked.value, ...thought } : refuse(checked.reason);
}

/** Makes the moves now due, and keeps the answers to the probes that came before them. */
export function advance(match: Match, given: Moves, probes: readonly ProbeAnswer[] = []): Match {
  const { game } = match.deal;
  const decisions = game.pending(match.state);
  if (decisions.length === 0) throw new IllegalMove("The game is over.");
  const stranger = Object.keys(given).find((seat) => !decisions.some((decision) => decision.seat === seat));
  if (stranger) throw new IllegalMove(`It is not ${stranger}'s turn.`);
  const moves = Object.fromEntries(decisions.map((decision) => [decision.seat, legal(decision, given[decision.seat])]));
  const forkable = decisions.some((decision) => decision.speech?.forkable);
  const { state, events } = game.step(match.state, moves);
  const { round, phase } = game.stage(match.state);
  const before = match.transcript;
  const transcript = {
    seats: before.seats,
    steps: [...before.steps, { round, phase, forkable, moves }],
    events: [
      ...before.events,
      ...at(before.steps.length, events),
      ...asideAt(before.steps.length + 1, match.deal, state),
    ],
    probes: [...before.probes, ...probes],
    result: game.result(state),
  };
  return { deal: match.deal, state, transcript };
}

/** How many more steps `round` would take if every seat moved by default, counted up to `most`. */
export function stepsLeftIn({ deal: { game }, state }: Match, round: number, most: number): number {
  let steps = 0;
  for (let ahead = state; steps < most && !game.result(ahead) && game.stage(ahead).round <= round; steps += 1) {
    const moves = game.pending(ahead).map(({ seat, given }): [Seat, Move] => [seat, given ?? { type: "default" }]);
    ahead = game.step(ahead, Object.fromEntries(moves)).state;
  }
  return steps;
}

/** The match as it stood before the step at `position`. It shares nothing with the record or with another fork. */
export function forkAt(deal: Deal, record: Pick<Transcript, "steps" | "probes">, position: number): Match {
  if (position > record.steps.length) throw new RangeError(`The record has no position ${position}.`);
  const match = record.steps.slice(0, position).reduce((before, step) => advance(before, step.moves), begin(deal));
  const probes = structuredClone(record.probes.filter((probe) => probe.position < position));
  return { ...match, transcript: { ...match.transcript, probes } };
}

/** Keeps the answers to probes that no step follows. */
export function withProbes(match: Match, probes: readonly ProbeAnswer[]): Match {
  return { ...match, transcript: { ...match.transcript, probes: [...match.transcript.probes, ...probes] } };
}
