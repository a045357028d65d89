// A log, cut into the steps of a game.

import type { EventDraft, Seat, Stage } from "@ceteris/engine";
import { getOrInsert } from "../collections";
import { KINDS } from "./kinds";
import { narrator } from "./narration";
import type { RecordedGame } from "./schema";

export interface Turn {
  seat: Seat;
  id: string;
  /** The speaker's messages in a row, a line each. */
  text: string;
  /** False if the speaker was out, the game was over, or nobody was left whose belief counts. */
  forkable: boolean;
}

/**
 * One step: a turn of public talk, or else what happened between two turns. The two never share a step, so a probe
 * right after a turn knows nothing of what followed.
 */
export interface Beat extends Stage {
  turn?: Turn;
  events: EventDraft[];
  /** Those still in the game after it. */
  living: readonly Seat[];
}

export function hiddenIn({ game, seats }: RecordedGame): Seat[] {
  return seats.filter(({ camp }) => camp === KINDS[game].camps[1]).map(({ seat }) => seat);
}

function isHeard({ turn, events }: Beat): boolean {
  return turn !== undefined || events.some(({ audience }) => audience.length > 0);
}

function cut(recording: RecordedGame): Beat[] {
  const narrate = narrator(recording);
  const hidden = hiddenIn(recording);
  const beats: Beat[] = [];
  let living: readonly Seat[] = recording.seats.map(({ seat }) => seat);
  let [round, position, turns, isOver] = [0, -1, 0, false];
  for (const event of recording.events.filter((each) => each.position >= 0)) {
    // A study plans each round once, so rounds must never go back.
    round = Math.max(round, event.round);
    if (event.type === "said" && event.audience === "all") {
      const { seat, text, phase } = event;
      const before = beats.findLast(isHeard);
      if (before?.turn?.seat === seat && before.round === round) before.turn.text += `\n${text}`;
      else {
        const hasListener = living.some((other) => other !== seat && !hidden.includes(other));
        // The log's own ids would show by their gaps how much was whispered.
        turns += 1;
        const turn = { seat, id: `s${turns}`, text, forkable: living.includes(seat) && hasListener && !isOver };
        beats.push({ round, phase, turn, events: [], living });
      }
    } else {
      if (event.type === "removed") living = living.filter((seat) => seat !== event.seat);
      isOver ||= event.type === "told" && event.kind === "end";
      const last = beats.at(-1);
      const events = narrate({ ...event, round }, living);
      if (last && !last.turn && last.round === round && event.position === position)
        Object.assign(last, { events: [...last.events, ...events], living });
      else beats.push({ round, phase: event.phase, events, living });
    }
    position = event.position;
  }
  const closing = { round, phase: "end" };
  const text = recording.winners.length > 0 ? "The log ends." : "The log ends before the game did.";
  const end: EventDraft = { ...closing, type: "told", kind: "end of log", data: {}, audience: [], text };
  return [...beats, { ...closing, events: [end], living }];
}

const scripts = new WeakMap<RecordedGame, readonly Beat[]>();

/** Never empty, since a game must have a step with which to end. */
export function scriptOf(recording: RecordedGame): readonly Beat[] {
  return getOrInsert(scripts, recording, cut);
}

export function turnsIn(recording: RecordedGame): Turn[] {
  return scriptOf(recording).flatMap(({ turn }) => turn ?? []);
}
