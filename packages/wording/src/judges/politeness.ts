import { formQuestion, together } from "@ceteris/agents";
import { choice, record } from "@ceteris/engine";
import { askedOf, type Judge } from "./judge";
import { politenessPrompt, type Remark, STRATEGY_DEFINITIONS, type Strategy } from "./prompts";
import { simulatedStrategy } from "./simulated";

export const STRATEGIES = Object.keys(STRATEGY_DEFINITIONS) as Strategy[];

export type PolitenessLabel = Strategy | "mixed" | "unusable";

export interface Judgement {
  /** Null for a pass with no valid answer. */
  passes: ({ act: string; label: PolitenessLabel } | null)[];
  /** What at least two of the three passes said. */
  label: PolitenessLabel | "undecided";
  unanimous: boolean;
}

/**
 * Three copies of one greedy call would be one opinion, so passes are sampled. Each also lists the strategies in
 * another order, which sets them apart on a model that ignores the temperature, and spreads a liking for the first.
 */
const ORDERS: readonly (readonly Strategy[])[] = [
  ["bald", "positive", "negative", "off_record"],
  ["off_record", "negative", "positive", "bald"],
  ["negative", "bald", "off_record", "positive"],
];
const TEMPERATURE = 0.7;
const ACT_WORDS = 12;

const ANSWER = record({ act: { type: "text" }, strategy: choice("strategy", [...STRATEGIES, "mixed", "unusable"]) });

export async function judgePoliteness(judge: Judge, remark: Remark): Promise<Judgement> {
  const passes = await together(
    ORDERS.map(async (order, index) => {
      const answer = await judge.asker.ask(
        formQuestion<{ act: string; strategy: PolitenessLabel }>(ANSWER, {
          ...askedOf(judge, `pass ${index + 1}`),
          messages: politenessPrompt(remark, order),
          temperature: TEMPERATURE,
          kind: "politeness",
          simulate: (random) => simulatedStrategy(remark.text, random),
        }),
      );
      if (!answer.valid) return null;
      // A wordy act is cut and not refused: the label is what counts, and asking again costs money.
      return { act: answer.value.act.split(/\s+/).slice(0, ACT_WORDS).join(" "), label: answer.value.strategy };
    }),
  );
  const votes = (label: string): number => passes.filter((pass) => pass?.label === label).length;
  const label = passes.find((pass) => pass && votes(pass.label) > ORDERS.length / 2)?.label ?? "undecided";
  return { passes, label, unanimous: votes(label) === ORDERS.length };
}
