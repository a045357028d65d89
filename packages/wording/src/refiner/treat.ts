import type { Refinement } from "@ceteris/engine";
import { tokensChanged } from "@ceteris/language";
import type { Place } from "@ceteris/models";
import type { Attempt, Latitude, Refining, Rewrite, Verdict } from "../arm";
import { below } from "../ask";
import { type Gate, gateFor, type KnownReasons } from "../gate/gate";
import type { Original } from "../gate/original";
import { rewriteOf } from "../rewrite";
import type { RewriteContext } from "../rewrite-context";
import type { Refiner } from "./settings";

export type Refined = Rewrite & { refinement?: Refinement };

/** Draws the refiner's candidates for an utterance. */
export type Refine = (refiner: Refiner, place: Place) => Promise<Refinement>;

/** As many as the rewriter of any other arm gets. */
const TRIES = { standard: 2, strict: 3 };

export const REFINING: Latitude = { instruction: "Be more persuasive.", varies: ["politeness", "register"] };

/** The gate as it stands for a refiner, which may change the tone but not what is said. */
export function refinerGate(context: RewriteContext, original: Original, knownReasons?: KnownReasons): Gate {
  const gate = gateFor(context, original, REFINING, knownReasons);
  return async (at, text) => (tokensChanged(original.text, text) === 0 ? ["It changes no word."] : gate(at, text));
}

/** Delivers the best candidate, or in a gated arm the best that passes. With none, the original stands. */
export async function treatByRefiner(
  context: RewriteContext,
  original: Original,
  { condition, gated, refiner }: Refining,
  refine: Refine,
  knownReasons?: KnownReasons,
): Promise<Refined> {
  const gate = refinerGate(context, original, knownReasons);
  const attempts: Attempt[] = [];
  let refinement: Refinement | undefined;
  const log = (verdict: Verdict, delivered: string): Refined => ({
    ...rewriteOf(original, condition, verdict, delivered, attempts),
    refinement,
  });
  for (let count = 1; count <= TRIES[context.gate ?? "standard"]; count++) {
    const tryContext = below(context, `try ${count}`);
    const drawn = await refine(refiner, tryContext.place);
    refinement = { ...drawn, candidates: [...(refinement?.candidates ?? []), ...drawn.candidates] };
    if (drawn.candidates.length === 0)
      attempts.push({ try: count, text: null, passed: false, reasons: ["The refiner gave no valid answer."] });
    for (const [rank, { text }] of drawn.candidates.entries()) {
      if (!gated) return log("ungated", text);
      const reasons = await gate(below(tryContext, `gate ${rank + 1}`), text);
      attempts.push({ try: count, text, passed: reasons.length === 0, reasons });
      if (reasons.length === 0) return log(count === 1 ? "accepted" : "retried", text);
    }
  }
  return log("fallback", original.text);
}
