import { setImmediate as nextTurn } from "node:timers/promises";
import { billedSchema, costOf, priceOf, promptLength, reasoningAllowance, withEntry } from "@ceteris/models";
import { z } from "zod";
import type { PlaySpec } from "../design/spec";
import { simulatedAskers } from "../replay/dry-run";
import type { Askers } from "../replay/run-replay";
import { CHARACTERS_PER_TOKEN, type Estimate, THINKING_SHARE } from "./meter";

export const callEstimateSchema = z.object({
  calls: z.number(),
  /** With no cache, little reasoning, and as few retries as a simulated model needs. Null when a price is unknown. */
  costUsd: z.number().nullable(),
});
export type CallEstimate = z.output<typeof callEstimateSchema>;

/** Does `work` on simulated models, and counts what it asked `weight` times over. */
export async function estimateCalls(
  spec: Pick<PlaySpec, "seed" | "prices" | "entries">,
  work: (askers: Askers) => Promise<unknown>,
  weight = 1,
): Promise<CallEstimate> {
  let calls = 0;
  let costUsd: number | null = 0;
  const askers = simulatedAskers(spec.seed, 0, (asked, answer) => {
    const question = withEntry(asked, spec.entries);
    const price = priceOf(question.model, spec.prices);
    const usage = {
      promptTokens: (promptLength(question.messages) + billedSchema(question).length) / CHARACTERS_PER_TOKEN,
      cachedTokens: 0,
      completionTokens:
        JSON.stringify(answer).length / CHARACTERS_PER_TOKEN + THINKING_SHARE * reasoningAllowance(question),
      tier: question.entry?.tier,
    };
    calls += weight;
    costUsd = price && costUsd !== null ? costUsd + weight * costOf(price, usage) : null;
  });
  // A simulated model answers at once, so a server would otherwise do nothing else until the end.
  await work((branch) => ({ ask: (question) => nextTurn().then(() => askers(branch).ask(question)) }));
  return { calls: Math.round(calls), costUsd };
}

/** The top of an estimate's range, which like a `CallEstimate` counts on no cache. */
export function atMost({ calls, costUsd }: Estimate): CallEstimate {
  return { calls, costUsd: costUsd?.high ?? null };
}
