import { eventsOf, type Seat, type Transcript } from "@ceteris/engine";
import { groupBy } from "@ceteris/experiment";
import { mean } from "@ceteris/stats";
import { z } from "zod";
import type { Moment } from "./moments";

/** How far a listener moved. Each is null where an answer that it needs is missing. */
const beliefChangeSchema = z.object({
  /** In their mean suspicion of the living hidden players: above zero is towards the truth. */
  truth: z.number().nullable(),
  suspicion: z.number().nullable().describe("In their suspicion of the speaker."),
});

/** What one turn of talk did to the beliefs of the players who are not hidden. */
export const messageEffectSchema = z.object({
  position: z.number(),
  round: z.number(),
  speaker: z.string(),
  speakerHidden: z.boolean(),
  statements: z.array(z.string()),
  text: z.string(),
  listeners: z.array(beliefChangeSchema.extend({ seat: z.string() })),
  /** The listeners' shifts towards the truth, summed, and negated for a hidden speaker. */
  reward: z.number().nullable(),
  /** The speaker's own shift towards the truth. Zero for a hidden speaker, whose answers are no beliefs. */
  ownPart: z.number().nullable(),
  /** The speaking reward as Sarkar and others define it: `reward` with the speaker's own part. */
  publishedReward: z.number().nullable(),
});
export type MessageEffect = z.output<typeof messageEffectSchema>;

/** One speaker's effect on one listener, summed over the messages for which it is known. */
export const influenceSchema = beliefChangeSchema.extend({
  speaker: z.string(),
  listener: z.string(),
  messages: z.number(),
});
export type Influence = z.output<typeof influenceSchema>;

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
    const rewards = { reward, ownPart, publishedReward: total([reward, ownPart]) };
    return [{ position, round, speaker, speakerHidden, ...words, listeners, ...rewards }];
  });
}

/** Who moved whom. */
export function influencesOf(effects: readonly MessageEffect[]): Influence[] {
  const shifts = effects.flatMap(({ speaker, listeners }) =>
    listeners.flatMap(({ seat, ...shift }) => (shift.suspicion === null ? [] : { speaker, listener: seat, ...shift })),
  );
  return [...groupBy(shifts, ({ speaker, listener }) => `${speaker} ${listener}`).values()].map((own) => {
    const { speaker, listener } = own[0] as (typeof own)[number];
    const sumOf = (field: "truth" | "suspicion"): number | null => total(own.flatMap((shift) => shift[field] ?? []));
    return { speaker, listener, messages: own.length, truth: sumOf("truth"), suspicion: sumOf("suspicion") };
  });
}
