import { record } from "@ceteris/engine";
import { tokensChanged } from "@ceteris/language";
import type { Random } from "@ceteris/stats";
import type { Attempt, Latitude, Rewrite, Style, Verdict } from "./arm";
import { askForm, askText, below } from "./ask";
import { gateFor, type KnownReasons } from "./gate/gate";
import type { Original } from "./gate/original";
import { ownMessages, rewriteIn } from "./own-prompt";
import { CANDIDATES, LEAST_CHANGE, nearestFirst } from "./paraphrase";
import { rewritePrompt } from "./prompts";
import type { RewriteContext } from "./rewrite-context";
import { sometimesSlip } from "./simulated/reasons";
import type { Variety } from "./variety";

/** The rewriter's temperature on the first try, and on each retry. */
const TEMPERATURES = { standard: [0, 0.7], strict: [0, 0.7, 0.7] };

const ONE = record({ rewrite: { type: "text" } });
const SEVERAL = record({ rewrites: { type: "list", item: { type: "text" }, min: CANDIDATES, max: CANDIDATES } });
type Drafted = { rewrite: string } | { rewrites: string[] };

/** One rewrite for a model to make. After an arm's earlier steps, the rewriter and the gate get different texts. */
export interface RewriteTask {
  /** What the rewriter gets. */
  original: Original;
  /** What that is in, if not standard English. */
  spoken: Variety | undefined;
  style: Style;
  /** What the gate holds the rewrite to, and how far it may differ from that. */
  source: Original;
  latitude: Latitude;
  reasons?: KnownReasons;
}

async function draft(
  context: RewriteContext,
  { original, spoken, style }: RewriteTask,
  temperature: number,
  refused: readonly Attempt[],
): Promise<string[]> {
  const count = style.paraphrase ? CANDIDATES : 1;
  const simulated = (random: Random): string[] =>
    Array.from({ length: count }, (_, index) =>
      sometimesSlip(style.simulate(original.text, random, (index + 1) / count), random),
    );
  const rewriter = { ...context, model: context.rewriter };
  if (style.prompt) {
    const reply = await askText(rewriter, {
      kind: "rewrite",
      messages: ownMessages(style.prompt, original.text, original.names?.[original.speaker] ?? original.speaker),
      temperature,
      simulate: (random) => simulated(random)[0],
    });
    return reply === null ? [] : [rewriteIn(reply, original.text)];
  }
  const answer = await askForm<Drafted>(rewriter, style.paraphrase ? SEVERAL : ONE, {
    kind: style.paraphrase ? "paraphrases" : "rewrite",
    messages: rewritePrompt(original, spoken, style, count, refused, context.gate === "strict"),
    temperature,
    simulate: (random) => (style.paraphrase ? { rewrites: simulated(random) } : { rewrite: simulated(random)[0] }),
  });
  if (!answer) return [];
  return "rewrites" in answer ? nearestFirst(original.text, answer.rewrites) : [answer.rewrite];
}

/** Why a rewrite is not the manipulation that was asked for; null if it may be. */
function shortfallOf(original: string, rewrite: string, style: Style): string | null {
  // Case and punctuation are no tokens. Where they are all that differs, the manipulation was not made.
  const changed = tokensChanged(original, rewrite);
  if (changed === 0 && !style.mayStand) return "It changes no word.";
  return style.paraphrase && changed < LEAST_CHANGE ? `It changes under ${LEAST_CHANGE * 100}% of the tokens.` : null;
}

/** Stops at the first attempt that passes. Candidates come nearest first, so that one is the one to deliver. */
export async function attempt(context: RewriteContext, task: RewriteTask): Promise<Attempt[]> {
  const { original, style } = task;
  const gate = gateFor(context, task.source, task.latitude, task.reasons);
  const faultsOf = async (at: RewriteContext, text: string): Promise<string[]> => {
    const shortfall = shortfallOf(original.text, text, style);
    if (shortfall) return [shortfall];
    return text === original.text ? [] : gate(at, text);
  };
  const attempts: Attempt[] = [];
  for (const [index, temperature] of TEMPERATURES[context.gate ?? "standard"].entries()) {
    const tryContext = below(context, `try ${index + 1}`);
    const drafts = await draft(tryContext, task, temperature, attempts);
    if (drafts.length === 0)
      attempts.push({ try: index + 1, text: null, passed: false, reasons: ["The rewriter gave no valid answer."] });
    for (const [rank, text] of drafts.entries()) {
      const faults = await faultsOf(style.paraphrase ? below(tryContext, `candidate ${rank + 1}`) : tryContext, text);
      attempts.push({ try: index + 1, text, passed: faults.length === 0, reasons: faults });
      if (faults.length === 0) return attempts;
    }
  }
  return attempts;
}

/** The record of what was delivered in place of an utterance. */
export function rewriteOf(
  { text, act }: { text: string; act?: Original["act"] },
  condition: string,
  verdict: Verdict,
  delivered: string,
  attempts: Attempt[] = [],
): Rewrite {
  return {
    listener: act?.listener ?? null,
    assignedCondition: condition,
    deliveredCondition: verdict === "fallback" ? "original" : condition,
    verdict,
    original: text,
    delivered,
    tokensChanged: tokensChanged(text, delivered),
    attempts,
  };
}
