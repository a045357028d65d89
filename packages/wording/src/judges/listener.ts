import { allOrFail } from "@ceteris/agents";
import { choice, record } from "@ceteris/engine";
import { askForm, below, type Judge } from "../ask";
import { listenerPrompt } from "./prompts";
import { simulatedChoice } from "./simulated";

type Choice = "first" | "second" | "neither";

/** The answer when A is read first, and when B is. Null where no valid answer came. */
export type Choices = [Choice | null, Choice | null];

const ANSWER = record({ answer: choice("passage", ["first", "second", "neither"]) });

type Asked = Parameters<typeof askForm>[2];

/** Neither call knows of the other, or of any arm. */
export async function askInBothOrders(
  judge: Judge,
  a: string,
  b: string,
  asked: (first: string, second: string) => Asked,
): Promise<Choices> {
  async function ask(first: string, second: string, segment: string): Promise<Choice | null> {
    const given = await askForm<{ answer: Choice }>(below(judge, segment), ANSWER, asked(first, second));
    return given?.answer ?? null;
  }
  return (await allOrFail([ask(a, b, "in order"), ask(b, a, "reversed")])) as Choices;
}

/** Puts one question about two passages, in both orders. */
export function listen(judge: Judge, a: string, b: string, question: string): Promise<Choices> {
  return askInBothOrders(judge, a, b, (first, second) => ({
    kind: "listening",
    messages: listenerPrompt(first, second, question, judge.inScene),
    simulate: (random, bias) => ({ answer: simulatedChoice(first, second, question, random, bias) }),
  }));
}
