import { eventsOf, type Seat, type Transcript } from "@ceteris/engine";
import { mean } from "@ceteris/stats";
import type { Moment } from "./moments";

/** How far a listener moved. Each is null where an answer that it needs is missing. */
interface Shift {
  /** In their mean suspicion of the living hidden players: above zero is towards the truth. */
  truth: number | null;
  /** In their suspicion of the speaker. */
  suspicion: number | null;
}

/** What one turn of talk did to the beliefs of the players who are not hidden. */
export interface MessageEffect {
  position: number;
  round: number;
  speaker: Seat;
  speakerHidden: boolean;
  statements: string[];
  text: string;
  listeners: (Shift & { seat: Seat })[];
  /** The listeners' shifts towards the truth, summed, and negated for a hidden speaker. */
  reward: number | null;
  /** The speaker's own shift towards the truth. Zero for a hidden speaker, whose answers are no beliefs. */
  ownPart: number | null;
  /** The speaking reward as Sarkar and others define it: `reward` with the speaker's own part. */
  publishedReward: number | null;
}

/** One speaker's effect on one listener, summed over the messages for which it is known. */
export interface Influence extends Shift {
  speaker: Seat;
  listener: Seat;
  messages: number;
}

function total(values: readonly (number | null)[]): number | null {
  return values.length === 0 || values.includes(null)
    ? null
    : (values as number[]).reduce((sum, value) => sum + value, 0);
}

function shiftOf(before: Moment, after: Moment, holder: Seat, targets: readonly Seat[]): number | null {
  const shifts = targets.flatMap((target) => {
    const [from, to] = [before, after].map(({ suspicions }) => suspicions[holder]?.[target]);
    return from === undefined || to === undefined ? [] : to - from;
  });
  return mean(shifts);
}

/** A sum that lacks a listener is missing: leaving one out would pass their shift off as zero. */
export function messageEffects(
  { events, steps }: Pick<Transcript, "events" | "steps">,
  moments: readonly Moment[],
): MessageEffect[] {
  const spoken = eventsOf(events, "said");
  return moments.flatMap((before, index): MessageEffect[] => {
    const { position, round, hidden } = before;
    const after = moments[index + 1];
    const said = spoken.filter((event) => event.position === position);
    const speaker = said[0]?.seat;
    if (!speaker || !steps[position]?.forkable || after?.position !== position + 1) return [];
    const listeners = Object.keys(before.suspicions)
      .filter((seat) => seat !== speaker && !hidden.includes(seat))
      .map((seat) => ({
        seat,
        truth: shiftOf(before, after, seat, hidden),
        suspicion: shiftOf(before, after, seat, [speaker]),
      }));
    const speakerHidden = hidden.includes(speaker);
    const gain = total(listeners.map(({ truth }) => truth));
    const reward = gain !== null && speakerHidden ? 0 - gain : gain;
    const ownPart = speakerHidden ? 0 : shiftOf(before, after, speaker, hidden);
    const words = { statements: said.map(({ id }) => id), text: said.map(({ text }) => text).join(" ") };
    return [
      {
        position,
        round,
        speaker,
        speakerHidden,
        ...words,
        listeners,
        reward,
        ownPart,
        publishedReward: total([reward, ownPart]),
      },
    ];
  });
}

/** Who moved whom. */
export function influencesOf(effects: readonly MessageEffect[]): Influence[] {
  const pairs = new Map<string, Influence>();
  const add = (sum: number | null, shift: number | null): number | null => (shift === null ? sum : (sum ?? 0) + shift);
  for (const { speaker, listeners } of effects) {
    for (const { seat: listener, truth, suspicion } of listeners.filter((shift) => shift.suspicion !== null)) {
      const sums = pairs.get(`${speaker} ${listener}`) ?? { messages: 0, truth: null, suspicion: null };
      pairs.set(`${speaker} ${listener}`, {
        speaker,
        listener,
        messages: sums.messages + 1,
        truth: add(sums.truth, truth),
        suspicion: add(sums.suspicion, suspicion),
      });
    }
  }
  return [...pairs.values()];
}
