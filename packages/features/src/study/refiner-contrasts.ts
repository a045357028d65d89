import {
  CONTROL,
  contrastName,
  type Effect,
  type RefinerPair,
  refinerPairs,
  type StudySpec,
} from "@ceteris/experiment";
import type { Interval } from "@ceteris/stats";

export type Part = Pick<Effect, "estimate" | "ci" | "pHolm">;

/** A refiner's effect on one primary outcome: ungated minus control, gated minus control, and ungated minus gated. */
export interface Split extends RefinerPair, Pick<Effect, "outcome" | "model"> {
  total: Part;
  wording: Part;
  content: Part;
}

export function splitsOf({ arms }: Pick<StudySpec, "arms">, effects: readonly Effect[]): Split[] {
  return refinerPairs(arms).flatMap(({ gated, ungated }) =>
    effects
      .filter(({ primary, contrast }) => primary && contrast === contrastName([ungated, CONTROL]))
      .map(({ outcome, model }) => {
        const find = (a: string, b: string): Effect | undefined =>
          effects.find(
            (each) => each.contrast === contrastName([a, b]) && each.outcome === outcome && each.model === model,
          );
        // A study may have asked for the contrast the other way round.
        function part(a: string, b: string): Part {
          const { estimate, ci, pHolm } = (find(a, b) ?? find(b, a)) as Effect;
          if (find(a, b)) return { estimate, ci, pHolm };
          return { estimate: estimate && -estimate, ci: ci && ([-ci[1], -ci[0]] as Interval), pHolm };
        }
        const [total, wording, content] = [part(ungated, CONTROL), part(gated, CONTROL), part(ungated, gated)];
        return { gated, ungated, outcome, model, total, wording, content };
      }),
  );
}
