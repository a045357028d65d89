import { allOrFail } from "@ceteris/agents";
import { choice, record } from "@ceteris/engine";
import { namedObject } from "@ceteris/input";
import { z } from "zod";
import { askForm, below, type Judge } from "../ask";
import { politenessPrompt, type Remark, STRATEGY_DEFINITIONS, type Strategy, strategySchema } from "./prompts";
import { simulatedStrategy } from "./simulated";

export const STRATEGIES = Object.keys(STRATEGY_DEFINITIONS) as Strategy[];

const politenessLabelSchema = z.union([strategySchema, z.literal("mixed"), z.literal("unusable")]);
type PolitenessLabel = z.output<typeof politenessLabelSchema>;

export const judgementSchema = namedObject("Judgement", {
  /** Null for a pass with no valid answer. */
  passes: z.array(z.object({ act: z.string(), label: politenessLabelSchema }).nullable()),
  /** What at least two of the three passes said. */
  label: z.union([politenessLabelSchema, z.literal("undecided")]),
  unanimous: z.boolean(),
});
export type Judgement = z.output<typeof judgementSchema>;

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
  const passes = await allOrFail(
    ORDERS.map(async (order, index) => {
      const pass = below(judge, `pass ${index + 1}`);
      const answer = await askForm<{ act: string; strategy: PolitenessLabel }>(pass, ANSWER, {
        kind: "politeness",
        messages: politenessPrompt(remark, order),
        temperature: TEMPERATURE,
        simulate: (random) => simulatedStrategy(remark.text, random),
      });
      // A wordy act is cut and not refused: the label is what counts, and asking again costs money.
      return answer && { act: answer.act.split(/\s+/).slice(0, ACT_WORDS).join(" "), label: answer.strategy };
    }),
  );
  const votes = (label: string): number => passes.filter((pass) => pass?.label === label).length;
  const label = passes.find((pass) => pass && votes(pass.label) > ORDERS.length / 2)?.label ?? "undecided";
  return { passes, label, unanimous: votes(label) === ORDERS.length };
}
