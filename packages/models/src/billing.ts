import type { Question } from "./call";
import { PauseError } from "./errors";
import { costOf, dearestInput, priceOf } from "./prices";
import { providerOf } from "./providers";
import { nameOf } from "./question";
import type { RunState } from "./run-state";
import { textsToScore } from "./scores";
import { isSimulated } from "./simulated";
import type { Usage } from "./usage";

const TEMPLATE_TOKENS_PER_MESSAGE = 16;
const TEMPLATE_TOKENS = 256;
/** Its charge varies with the upstream, and each reply gives it in US$. */
const STATES_ITS_CHARGE = "openrouter";

/** One request's worst case, held against the run's budget. */
export interface Reservation {
  /** The cost of a reply to the request, which was sent at `time`. Null when the price is unknown. */
  costOf(usage: Usage, time: number): number | null;
  /** `stored` is false if the request may have been billed, and no stored call says for how much. */
  settle(stored: boolean): Promise<void>;
}

/** No tokenizer makes more tokens than there are bytes. The schema is billed as prompt in every mode. */
function mostPromptTokens(question: Question<unknown>): number {
  if (question.mode === "score")
    return textsToScore(question.messages).reduce((sum, text) => sum + 1 + Buffer.byteLength(text), 0);
  const schemas = isSimulated(question.model) ? [] : [question.schema("exact"), question.schema("stable")];
  let tokens = TEMPLATE_TOKENS + Math.max(0, ...schemas.map((schema) => Buffer.byteLength(JSON.stringify(schema))));
  const bytesOf = (value: unknown): number => (value ? Buffer.byteLength(JSON.stringify(value)) : 0);
  for (const { parts, fields } of question.messages)
    tokens += TEMPLATE_TOKENS_PER_MESSAGE + Buffer.byteLength(parts.join("\n")) + bytesOf(fields);
  return tokens + bytesOf(question.tools);
}

/** At the listed price, and if the provider honours the token cap. */
function worstCase({ options: { budget, prices } }: RunState, question: Question<unknown>): number {
  if (!budget) return 0;
  const price = priceOf(question.model, prices);
  if (!price && budget.isCapped) {
    const problem = `The price of ${question.model} is unknown, so the budget cannot be kept.`;
    throw new PauseError("budget", `${problem} Give the study a price for it, or remove \`budgetUsd\`.`);
  }
  if (!price || dearestInput(price) + price.output === 0) return 0;
  const usage = { promptTokens: mostPromptTokens(question), cachedTokens: 0, completionTokens: question.maxTokens };
  const dearest = priceOf(question.model, prices, undefined, usage.promptTokens) ?? price;
  return costOf({ input: dearestInput(dearest), output: dearest.output }, usage);
}

/** Once a model's reply has cost more than its worst case, as by reasoning past the cap, its calls hold that much more. */
export async function reserve(run: RunState, question: Question<unknown>): Promise<Reservation> {
  const { budget, prices } = run.options;
  const [model, worst] = [nameOf(question), worstCase(run, question)];
  const overrun = (): number => run.overruns.get(model) ?? 0;
  const held = worst && worst + overrun();
  const settle = held > 0 ? await budget?.reserve(held, run.halted) : undefined;
  let cost: number | null = null;
  return {
    costOf(usage: Usage, time: number): number | null {
      const price = priceOf(question.model, prices, time, usage.promptTokens);
      const charged = providerOf(question.model) === STATES_ITS_CHARGE ? usage.chargedUsd : undefined;
      cost = charged ?? (price && costOf(price, usage));
      // The excess is over the output's part alone, since the next prompt may use up all of its own.
      const output = ((price?.output ?? 0) * Math.max(0, usage.completionTokens - question.maxTokens)) / 1e6;
      const excess = Math.max(output, (cost ?? 0) - worst);
      if (excess > overrun()) run.overruns.set(model, excess);
      return cost;
    },
    settle: async (stored: boolean): Promise<void> => (stored ? settle?.(cost ?? 0) : settle?.(0, cost || held)),
  };
}
