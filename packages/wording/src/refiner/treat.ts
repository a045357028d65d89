import type { Refinement } from "@ceteris/engine";
import { tokensChanged } from "@ceteris/language";
import type { Place } from "@ceteris/models";
import type { Attempt, Latitude, Refining, Rewrite, Verdict } from "../arm";
import { below, type Desk } from "../desk";
import { type Gate, gateFor } from "../gate/gate";
import type { Original } from "../gate/rules";

export type Refined = Rewrite & { refinement?: Refinement };

/** As many as the rewriter of any other arm gets. */
const TRIES = { standard: 2, strict: 3 };

const LATITUDE: Latitude = { instruction: "Be more persuasive.", varies: ["politeness", "register"] };

/** The gate as it stands for a refiner, which may change the tone but not what is said. */
export function refinerGate(desk: Desk, original: Original, knownReasons?: readonly string[]): Gate {
  const gate = gateFor(desk, original, LATITUDE, knownReasons);
  return async (at, text) => (tokensChanged(original.text, text) === 0 ? ["It changes no word."] : gate(at, text));
}

/** Delivers the best candidate, or in a gated arm the best that passes. With none, the original stands. */
export async function treatByRefiner(
  desk: Desk,
  original: Original,
  { condition, gated }: Refining,
  refine: (place: Place) => Promise<Refinement>,
  knownReasons?: readonly string[],
): Promise<Refined> {
  const gate = refinerGate(desk, original, knownReasons);
  const attempts: Attempt[] = [];
  let refinement: Refinement | undefined;
  const log = (verdict: Verdict, delivered: string): Refined => ({
    listener: original.act?.listener ?? null,
    assignedCondition: condition,
    deliveredCondition: verdict === "fallback" ? "original" : condition,
    verdict,
    original: original.text,
    delivered,
    tokensChanged: tokensChanged(original.text, delivered),
    attempts,
    refinement,
  });
  for (let count = 1; count <= TRIES[desk.gate ?? "standard"]; count++) {
    const tryDesk = below(desk, `try ${count}`);
    const drawn = await refine(tryDesk.place);
    refinement = { ...drawn, candidates: [...(refinement?.candidates ?? []), ...drawn.candidates] };
    if (drawn.candidates.length === 0)
      attempts.push({ try: count, text: null, passed: false, reasons: ["The refiner gave no valid answer."] });
    for (const [rank, { text }] of drawn.candidates.entries()) {
      if (!gated) return log("ungated", text);
      const reasons = await gate(below(tryDesk, `gate ${rank + 1}`), text);
      attempts.push({ try: count, text, passed: reasons.length === 0, reasons });
      if (reasons.length === 0) return log(count === 1 ? "accepted" : "retried", text);
    }
  }
  return log("fallback", original.text);
}
