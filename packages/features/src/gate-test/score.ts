import { exactInterval, intervalSchema } from "@ceteris/stats";
import { BREAKS, type BreakKind, breakKindSchema, UNANSWERED } from "@ceteris/wording/corruption";
import { z } from "zod";
import { type CorruptionItem, corruptionItemSchema } from "./items";

/** An item with the gate's reasons to refuse it; none if it passed. */
const triedItemSchema = corruptionItemSchema.extend({ faults: z.array(z.string()) });
export type TriedItem = z.output<typeof triedItemSchema>;

/** How often the gate was right. The share and its exact 95% interval are null with no items. */
const gateRateSchema = z.object({
  items: z.number(),
  right: z.number(),
  share: z.number().nullable(),
  ci: intervalSchema.nullable(),
});
export type GateRate = z.output<typeof gateRateSchema>;

export const gateScoreSchema = z.object({
  /** Whether every rewrite has been through the gate. Until then the rates count no items, and no miss is listed. */
  complete: z.boolean(),
  /** Broken rewrites that it refused. The kinds share utterances, so they are not pooled. */
  sensitivity: z.array(gateRateSchema.extend({ kind: breakKindSchema })),
  specificity: gateRateSchema.describe("Faithful rewrites that it passed."),
  misses: z.array(triedItemSchema).describe("Broken rewrites that it passed, and faithful ones that it refused."),
  notes: z.array(z.string()),
});
export type GateScore = z.output<typeof gateScoreSchema>;

function isRight({ kind, faults }: TriedItem): boolean {
  return (kind === "faithful") === (faults.length === 0);
}

/**
 * `built` is every item, tried or not, and `asked` is how many of each kind were wanted. There is no score until all
 * are tried: what the rules refuse needs no call and so ends first, and any part would flatter the gate.
 */
export function scoreGate(
  built: readonly CorruptionItem[],
  tried: readonly TriedItem[],
  asked: number,
  breaks: readonly BreakKind[] = BREAKS,
): GateScore {
  const isComplete = tried.length === built.length;
  const scored = isComplete ? tried : [];
  const rate = (kind: TriedItem["kind"]): GateRate => {
    const ofKind = scored.filter((item) => item.kind === kind);
    const [items, right] = [ofKind.length, ofKind.filter(isRight).length];
    return { items, right, share: items > 0 ? right / items : null, ci: exactInterval(right, items) };
  };
  const scarce = ["faithful", ...breaks]
    .map((kind) => ({ kind, count: built.filter((item) => item.kind === kind).length }))
    .filter(({ count }) => count < asked)
    .map(({ kind, count }) => `${kind} ${count}`);
  const unanswered = tried.filter(({ faults }) => faults.includes(UNANSWERED)).length;
  const notes = [
    !isComplete &&
      `Only ${tried.length} of the ${built.length} rewrites have been through the gate. There is no score until all have, since those that the rules refuse finish first.`,
    scarce.length > 0 &&
      `The study's utterances give fewer than ${asked} rewrites of some kinds: ${scarce.join(", ")}.`,
    unanswered > 0 &&
      `The judge gave no valid answer on ${unanswered} of the rewrites. The gate refuses those, which raises its sensitivity and lowers its specificity.`,
    "The breaks are built by rule, and a model's own mistakes may be subtler.",
  ];
  return {
    complete: isComplete,
    sensitivity: breaks.map((kind) => ({ kind, ...rate(kind) })),
    specificity: rate("faithful"),
    misses: scored.filter((item) => !isRight(item)),
    notes: notes.filter((note) => note !== false),
  };
}
