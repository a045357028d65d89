import { type Attempt, hasStyle, type Latitude, type Step, type Treatment, type Verdict } from "./arm";
import { below } from "./ask";
import type { KnownReasons } from "./gate/gate";
import type { Original } from "./gate/original";
import { REFINING, type Refine, type Refined, treatByRefiner } from "./refiner/treat";
import { attempt, rewriteOf } from "./rewrite";
import type { RewriteContext } from "./rewrite-context";
import { varietyOf } from "./variety";

/** An utterance between two steps of an arm. */
interface Progress {
  text: string;
  /**
   * The speaker's words with only the changes that meet no gate. Every rewrite is held to this, and not to the rewrite
   * before it, so that small drifts can't add up and a fixed text is never taken for an added claim.
   */
  source: string;
  /** All that the steps so far were free to change. */
  latitude?: Latitude;
}

/** What a step may change, together with what the steps before it did. */
function widened(earlier: Latitude | undefined, own: Latitude): Latitude {
  if (!earlier) return own;
  const both = [earlier, own];
  const variety = own.variety ?? earlier.variety;
  const varies = both.flatMap((each) => each.varies ?? (["politeness", "register"] as const));
  return {
    ...own,
    instruction: hasStyle(own) ? own.instruction : "",
    waive: [...new Set(both.flatMap((each) => each.waive ?? []))],
    varies: [...new Set(varies)],
    variety: variety && { ...variety, isLanguage: both.some((each) => each.variety?.isLanguage) },
  };
}

function verdictOf(attempts: readonly Attempt[]): Verdict {
  const passed = attempts.filter((each) => each.passed);
  if (passed.length === 0) return "ungated";
  return passed.every((each) => each.try === 1) ? "accepted" : "retried";
}

/**
 * Treats one utterance. If the gate refuses every try at any step, the original is delivered whole, and logged as a
 * fallback. `refine` is needed only by a refiner.
 */
export async function treat(
  context: RewriteContext,
  original: Original,
  treatment: Treatment,
  knownReasons?: KnownReasons,
  refine?: Refine,
): Promise<Refined> {
  const inSteps = treatment.kind === "steps";
  const steps: readonly (Step | null)[] = inSteps ? treatment.steps : [treatment];
  const attempts: Attempt[] = [];
  let refined: Pick<Refined, "refinement"> = {};
  let done: Progress = { text: original.text, source: original.text };

  /** Null if the gate refuses the step. */
  async function after(step: Step, at: RewriteContext, log: (tries: Attempt[]) => void): Promise<Progress | null> {
    const { text, source, latitude } = done;
    if (step.kind === "edit") {
      const edited = step.apply(text);
      return { text: edited, source: source === text ? edited : step.apply(source), latitude };
    }
    if (step.kind === "refine") {
      const made = await treatByRefiner(at, original, step, refine as Refine, knownReasons);
      refined = { refinement: made.refinement };
      log(made.attempts);
      if (made.verdict === "fallback") return null;
      return step.gated
        ? { text: made.delivered, source, latitude: REFINING }
        : { text: made.delivered, source: made.delivered };
    }
    const allowed = widened(latitude, step);
    const tries = await attempt(at, {
      original: { ...original, text },
      spoken: latitude?.variety ?? varietyOf(source, context.language),
      style: step,
      source: { ...original, text: source },
      latitude: allowed,
      // A wording that takes the place of the speaker's has reasons of its own.
      reasons: source.includes(original.text) ? knownReasons : undefined,
    });
    log(tries);
    const passed = tries.find((each) => each.passed)?.text;
    return passed ? { text: passed, source, latitude: allowed } : null;
  }

  const result = (verdict: Verdict, delivered: string): Refined => ({
    ...rewriteOf(original, treatment.condition, verdict, delivered, attempts),
    ...refined,
  });
  for (const [index, step] of steps.entries()) {
    if (!step) continue;
    const next = await after(step, inSteps ? below(context, `step ${index + 1}`) : context, (tries) => {
      attempts.push(...tries.map((each) => (inSteps ? { step: index + 1, ...each } : each)));
    });
    if (!next) return result("fallback", original.text);
    done = next;
  }
  return result(verdictOf(attempts), done.text);
}
