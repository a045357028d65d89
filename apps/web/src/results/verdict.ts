import type { OutcomeInfo } from "@ceteris/engine";
import type { Effect } from "@ceteris/study";

/** An outcome with a caution is biased, so it gets no verdict however small its p. */
export function survives(effect: Effect, outcome: OutcomeInfo): boolean {
  return effect.pHolm !== null && effect.pHolm <= 0.05 && !outcome.caution;
}
