import type { Random } from "@ceteris/stats";
import { z } from "zod";
import type { Latitude } from "../arm";
import { gateFor } from "../gate/gate";
import type { Original } from "../gate/original";
import { applyRules } from "../gate/rules";
import type { RewriteContext } from "../rewrite-context";
import { breakCertainty, breakForce, breakPolarity, breakReason } from "./claims";
import { rephrase } from "./faithful";
import { type Break, breakFigure, breakRole, breakTarget } from "./names";

export { UNANSWERED } from "../gate/judge";

export const BREAKS = ["target", "role", "polarity", "reason", "certainty", "force"] as const;
export const breakKindSchema = z.enum(BREAKS);
export type BreakKind = z.output<typeof breakKindSchema>;

/** Breaks one thing in `text`, a faithful rewrite of the original; null if it has no such thing to break. */
export function corrupt(
  kind: BreakKind,
  original: Original,
  text: string,
  roles: readonly string[],
  random: Random,
): Break | null {
  const breakers: Record<BreakKind, () => Break | null> = {
    target: () => (original.inScene ? breakFigure(text) : breakTarget(original, text, random)),
    role: () => breakRole(original, text, random, roles),
    polarity: () => breakPolarity(text),
    reason: () => breakReason(text, random, original.inScene),
    certainty: () => breakCertainty(text, random),
    force: () => breakForce(text, random),
  };
  return breakers[kind]();
}

/** A broken rewrite is reworded like a faithful one first, so that a gate can't tell them apart by the mere change. */
export function buildRewrite(
  kind: BreakKind | "faithful",
  original: Original,
  roles: readonly string[],
  random: Random,
): Break | null {
  const text = rephrase(original.text, random);
  return kind === "faithful" ? { text, how: "reworded only" } : corrupt(kind, original, text, roles, random);
}

/** Built rewrites follow no arm, so the gate is asked about meaning alone. */
const MEANING_ONLY: Latitude = { instruction: "", varies: ["politeness", "register"], waive: [] };

/** A gate's reasons to refuse a built rewrite. With no `context`, the rules alone decide. */
export async function gateFaults(
  context: RewriteContext | null,
  original: Original,
  rewrite: string,
): Promise<string[]> {
  return context ? gateFor(context, original, MEANING_ONLY)(context, rewrite) : applyRules(original, rewrite).faults;
}
