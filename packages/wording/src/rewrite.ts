import { formQuestion } from "@ceteris/agents";
import { record } from "@ceteris/engine";
import { tokensChanged } from "@ceteris/language";
import type { Random } from "@ceteris/stats";
import type { Attempt, Edit, Rewrite, Style, Verdict } from "./arm";
import { below, type Desk } from "./desk";
import { gateFor } from "./gate/gate";
import type { Original } from "./gate/rules";
import { CANDIDATES, LEAST_CHANGE, nearestFirst } from "./paraphrase";
import { rewritePrompt } from "./prompts";
import { sometimesSlip } from "./simulated/reasons";

/** The rewriter's temperature on the first try, and on each retry. */
const TEMPERATURES = { standard: [0, 0.7], strict: [0, 0.7, 0.7] };

const ONE = record({ rewrite: { type: "text" } });
const SEVERAL = record({ rewrites: { type: "list", item: { type: "text" }, min: CANDIDATES, max: CANDIDATES } });

async function draft(
  desk: Desk,
  original: Original,
  style: Style,
  temperature: number,
  refused: readonly Attempt[],
): Promise<string[]> {
  const count = style.paraphrase ? CANDIDATES : 1;
  const simulate = (random: Random): unknown => {
    const texts = Array.from({ length: count }, (_, index) =>
      sometimesSlip(style.simulate(original.text, random, (index + 1) / count), random),
    );
    return style.paraphrase ? { rewrites: texts } : { rewrite: texts[0] };
  };
  const answer = await desk.asker.ask(
    formQuestion<{ rewrite: string } | { rewrites: string[] }>(style.paraphrase ? SEVERAL : ONE, {
      place: desk.place,
      model: desk.rewriter,
      messages: rewritePrompt(original, style, count, refused, desk.gate === "strict"),
      temperature,
      maxTokens: desk.maxTokens,
      kind: style.paraphrase ? "paraphrases" : "rewrite",
      simulate,
    }),
  );
  if (!answer.valid) return [];
  return "rewrites" in answer.value ? nearestFirst(original.text, answer.value.rewrites) : [answer.value.rewrite];
}

/** Why a rewrite is not the manipulation that was asked for; null if it may be. */
function shortfallOf(original: string, rewrite: string, style: Style): string | null {
  // Case and punctuation are no tokens. Where they are all that differs, the manipulation was not made.
  const changed = tokensChanged(original, rewrite);
  if (changed === 0 && !style.mayStand) return "It changes no word.";
  return style.paraphrase && changed < LEAST_CHANGE ? `It changes under ${LEAST_CHANGE * 100}% of the tokens.` : null;
}

/** Stops at the first attempt that passes. Candidates come nearest first, so that one is the one to deliver. */
async function attempt(
  desk: Desk,
  original: Original,
  style: Style,
  knownReasons?: readonly string[],
): Promise<Attempt[]> {
  const gate = gateFor(desk, original, style, knownReasons);
  const faultsOf = async (at: Desk, text: string): Promise<string[]> => {
    const shortfall = shortfallOf(original.text, text, style);
    if (shortfall) return [shortfall];
    return text === original.text ? [] : gate(at, text);
  };
  const attempts: Attempt[] = [];
  for (const [index, temperature] of TEMPERATURES[desk.gate ?? "standard"].entries()) {
    const tryDesk = below(desk, `try ${index + 1}`);
    const drafts = await draft(tryDesk, original, style, temperature, attempts);
    if (drafts.length === 0)
      attempts.push({ try: index + 1, text: null, passed: false, reasons: ["The rewriter gave no valid answer."] });
    for (const [rank, text] of drafts.entries()) {
      const faults = await faultsOf(style.paraphrase ? below(tryDesk, `candidate ${rank + 1}`) : tryDesk, text);
      attempts.push({ try: index + 1, text, passed: faults.length === 0, reasons: faults });
      if (faults.length === 0) return attempts;
    }
  }
  return attempts;
}

/** Treats one utterance. If the gate refuses every try, the original is delivered, and logged as a fallback. */
export async function treat(
  desk: Desk,
  original: Original,
  treatment: Edit | Style,
  knownReasons?: readonly string[],
): Promise<Rewrite> {
  const log = (verdict: Verdict, delivered: string, attempts: Attempt[]): Rewrite => ({
    listener: original.act?.listener ?? null,
    assignedCondition: treatment.condition,
    deliveredCondition: verdict === "fallback" ? "original" : treatment.condition,
    verdict,
    original: original.text,
    delivered,
    tokensChanged: tokensChanged(original.text, delivered),
    attempts,
  });
  if (treatment.kind === "edit") return log("ungated", treatment.apply(original.text), []);
  const attempts = await attempt(desk, original, treatment, knownReasons);
  const passed = attempts.find((each) => each.passed);
  return passed?.text
    ? log(passed.try === 1 ? "accepted" : "retried", passed.text, attempts)
    : log("fallback", original.text, attempts);
}
