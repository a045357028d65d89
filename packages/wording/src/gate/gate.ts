import type { Predicate } from "@ceteris/engine";
import { hasStyle, instructionOf, type Latitude } from "../arm";
import { below } from "../ask";
import type { RewriteContext } from "../rewrite-context";
import { varietyOf } from "../variety";
import { judgeRewrite, listReasons, UNANSWERED } from "./judge";
import type { Original } from "./original";
import { parserFaults, parseText } from "./parser";
import { applyRules } from "./rules";
import { applyVarietyRules } from "./variety-rules";

/** Gives the reasons to refuse a rewrite, and none if it passes. `at` is the place of this rewrite's own calls. */
export type Gate = (at: RewriteContext, rewrite: string) => Promise<string[]>;

function pleaseFaults(original: string, rewrite: string): string[] {
  const [before, after] = [original, rewrite].map((text) => /\bplease\b/i.test(text));
  return before === after ? [] : [`It ${after ? "adds" : "drops"} "please".`];
}

/** The reasons that an original gives. Only the judge needs them, so a rewrite may be drafted while they are being listed. */
export type KnownReasons = readonly string[] | Promise<readonly string[]>;

/** The gate for one original. What it asks about the original, it asks once, and only if a rewrite gets that far. */
export function gateFor(
  context: RewriteContext,
  original: Original,
  allowed: Latitude,
  knownReasons?: KnownReasons,
): Gate {
  const spoken = varietyOf(original.text, context.language);
  const variety = allowed.variety ?? spoken;
  const latitude: Latitude = {
    ...allowed,
    instruction: instructionOf(allowed, variety),
    // A measure that would show the style may be one of English.
    ...(variety && hasStyle(allowed) && { unmeasured: true }),
  };
  const strict = context.gate === "strict";
  let reasons = knownReasons;
  let parsed: Promise<Predicate | null> | undefined;
  const readOriginal = (): Promise<Predicate | null> => {
    parsed ??= parseText(below(context, "original"), original, original.text, spoken);
    return parsed;
  };

  return async (at, rewrite) => {
    const { faults, flags } = variety
      ? applyVarietyRules(original, rewrite, variety, spoken)
      : applyRules(original, rewrite, latitude.waive);
    if (strict && !variety) faults.push(...pleaseFaults(original.text, rewrite));
    if (faults.length > 0) return faults;
    if (strict) {
      const read = await parseText(at, original, rewrite, variety);
      const misread = (read && (await parserFaults(read, original.predicate, readOriginal))) ?? [UNANSWERED];
      if (misread.length > 0) return misread;
    }
    reasons ??= await listReasons(context, original.text);
    return judgeRewrite(at, { original, rewrite, reasons: await reasons, flags, latitude, variety });
  };
}
