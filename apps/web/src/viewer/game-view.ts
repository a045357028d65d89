import type { GameEvent, ProbeAnswer, Reasoning, Seat, Transcript } from "@ceteris/engine";
import { eventsOf, viewOf } from "@ceteris/engine/transcript";
import { type Refined, refinedAt } from "./refined-in-play";

/** What a seat has learned of another's secret. */
export interface KnownSeat {
  seat: Seat;
  role?: string;
  camp?: string;
  name?: string;
  /** How the seat left the game, for one who did not see it happen. */
  fate?: string;
}

/** How a game gives its secrets away. */
export interface Secrets {
  /** A seat knows only the names that `reveals` gives it. */
  secretNames?: true;
  /** Where roles change hands: those dealt, as far as a view knows them. What `reveals` gives then overrides the deal. */
  dealt?(view: Pick<GameView, "seats" | "events">): Record<Seat, string>;
  /** What an event gives away to those who see it. */
  reveals(event: GameEvent): KnownSeat[];
}

/** One step of a game, with what the observer saw of it. */
export interface Turn {
  position: number;
  round: number;
  phase: string;
  events: readonly GameEvent[];
  probes: readonly ProbeAnswer[];
  /** What each mover thought in private first. Only the researcher has it. */
  reasoning: readonly { seat: Seat; notes: Reasoning }[];
  /** Likewise. */
  refined: readonly Refined[];
}

/** A game as one observer has it. The viewer draws from this alone, so it cannot show a seat more than the seat saw. */
export interface GameView {
  /** Null for the researcher, who sees all. */
  observer: Seat | null;
  seats: readonly KnownSeat[];
  events: readonly GameEvent[];
  probes: readonly ProbeAnswer[];
  turns: readonly Turn[];
}

export function gameViewOf(transcript: Transcript, observer: Seat | null, skin: Secrets): GameView {
  const events = observer ? viewOf(transcript.events, observer).events : transcript.events;
  const probes = observer ? [] : transcript.probes;
  const turns: Turn[] = [];
  // Probes follow the last step, and an imported game has events but may have no steps.
  const last = Math.max(transcript.steps.length - 1, events.at(-1)?.position ?? -1, probes.at(-1)?.position ?? -1);
  for (let position = -1; position <= last; position += 1) {
    const seen = events.filter((event) => event.position === position);
    const asked = probes.filter((probe) => probe.position === position);
    const closing = asked[0] && { round: asked[0].round, phase: transcript.result ? "end" : "probe" };
    // A step's own phase could tell a seat that others moved in secret.
    const stage = observer ? seen[0] : (transcript.steps[position] ?? seen[0] ?? closing);
    const reasoning = Object.entries((!observer && transcript.steps[position]?.moves) || {}).flatMap(([seat, move]) =>
      move.type !== "default" && move.reasoning ? [{ seat, notes: move.reasoning }] : [],
    );
    const refined = observer ? [] : refinedAt(transcript, position);
    if (stage)
      turns.push({ position, round: stage.round, phase: stage.phase, events: seen, probes: asked, reasoning, refined });
  }
  const seats = observer
    ? transcript.seats.map(({ seat, name }) => (name && !skin.secretNames ? { seat, name } : { seat }))
    : transcript.seats;
  return { observer, seats, events, probes, turns };
}

/** The view once the step at `position` is over, with the secrets given away by then. */
export function gameViewAt(view: GameView, position: number, skin: Secrets): GameView {
  const soFar = (item: { position: number }): boolean => item.position <= position;
  const events = view.events.filter(soFar);
  const revealed = events.flatMap((event) => skin.reveals(event));
  const seats = view.seats.map((dealt): KnownSeat => {
    const learned = Object.assign({}, ...revealed.filter(({ seat }) => seat === dealt.seat));
    return skin.dealt ? { ...dealt, ...learned } : { ...learned, ...dealt };
  });
  return {
    observer: view.observer,
    seats,
    events,
    probes: view.probes.filter(soFar),
    turns: view.turns.filter(soFar),
  };
}

export function speakerOf(turn: Turn): Seat | undefined {
  return eventsOf(turn.events, "said")[0]?.seat;
}

/** A seat with its player's name, where the observer knows one: the talk of such a game uses the names. */
export function nameIn(seats: readonly KnownSeat[], seat: Seat): string {
  const name = seats.find((known) => known.seat === seat)?.name;
  return name ? `${seat} ${name}` : seat;
}
