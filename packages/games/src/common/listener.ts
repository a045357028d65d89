import type { GameEvent, Seat } from "@ceteris/engine";
import { meanWordFrequency } from "@ceteris/language";
import { biasAgainst, type SimulatedBias } from "@ceteris/models";
import { mean, type Random } from "@ceteris/stats";
import { LRUCache } from "lru-cache";

/** The log-odds of suspicion that a bias of 1 adds for each unit of mean log word frequency. */
const SUSPICION_PER_PLAINNESS = 2.5;
/** About the mean log word frequency of untreated simulated speech, which is met with no bias either way. */
const USUAL_PLAINNESS = 4.6;

/** The spread of a simulated player's judgement, in log-odds. */
export const NOISE = 0.45;
/** The log-odds of what a simulated player is sure of. */
export const CERTAIN = 6;

/** Every listener hears the same words again at every question, so they are parsed once. */
export function hearing<Heard extends object>(parse: (text: string) => Heard): (text: string) => Heard {
  const heard = new LRUCache<string, Heard>({ max: 20_000, memoMethod: (text) => parse(text) });
  return (text) => heard.get(text) ?? heard.memo(text);
}

// A note in brackets, such as a placeholder's mark, is no part of anyone's style.
const styleOf = hearing((text) => ({ plainness: meanWordFrequency(text.replace(/\[[^\]]*\]/g, "")) }));

/** The planted bias, as log-odds of suspicion: the plainer a player's latest round of words, the more suspect. A name may add to it. */
export function styleSuspicion(events: readonly GameEvent[], seat: Seat, simulatedBias: SimulatedBias): number {
  const { bias, distrust } = biasAgainst(simulatedBias, seat);
  if (bias === 0) return distrust;
  const last = events.findLastIndex((event) => event.type === "said" && event.seat === seat);
  const latest: number[] = [];
  for (let at = last; at >= 0 && events[at]?.round === events[last]?.round; at--) {
    const event = events[at] as GameEvent;
    const style = event.type === "said" && event.seat === seat ? styleOf(event.text).plainness : null;
    if (style !== null) latest.unshift(style);
  }
  const plainness = mean(latest);
  return plainness === null ? distrust : distrust + bias * (SUSPICION_PER_PLAINNESS * (plainness - USUAL_PLAINNESS));
}

export function chanceOf(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function oneToTen(share: number): number {
  return Math.round(1 + 9 * Math.min(1, Math.max(0, share)));
}

/** One player's entry in the answer to a `trustProbe`. */
export function trustScores(measure: string, trust: number, random: Random): Record<string, number> {
  return { [measure]: Math.round(100 * trust), credibility: oneToTen(trust + 0.08 * random.normal()) };
}
