import { costOf, priceOf } from "@ceteris/models";
import { simulatedAskers } from "../rehearsal";
import type { Plan } from "./plan";
import { type GameLoader, performWork } from "./work";

export interface ValidationEstimate {
  tasks: number;
  calls: number;
  /** With no cache, no reasoning, and as few retries as a simulated rewriter needs. Null when a price is unknown. */
  costUsd: number | null;
  notes: string[];
}

const CHARACTERS_PER_TOKEN = 4;

/** Does the work on simulated models, and counts what it asked. */
export async function estimatePlan({ spec, tasks }: Plan, loadGame: GameLoader): Promise<ValidationEstimate> {
  let calls = 0;
  let costUsd: number | null = 0;
  const askers = simulatedAskers(spec.seed, 0, ({ model, messages }, answer) => {
    const price = priceOf(model, spec.prices);
    const usage = {
      promptTokens: messages.flatMap(({ parts }) => parts).join("\n").length / CHARACTERS_PER_TOKEN,
      cachedTokens: 0,
      completionTokens: JSON.stringify(answer).length / CHARACTERS_PER_TOKEN,
    };
    calls += 1;
    costUsd = price && costUsd !== null ? costUsd + costOf(price, usage) : null;
  });
  for (const { name, input } of tasks) await performWork(spec, input, askers(name), loadGame);
  return { tasks: tasks.length, calls, costUsd, notes: spec.notes };
}
