import { z } from "zod";
import type { Completion, Message, Prompt } from "./call";
import { withBill } from "./completion";
import { asAsked, type Request } from "./dialect";
import { type Failure, failureOf } from "./failure";
import { estimateTokens } from "./messages";
import { nameAtProvider } from "./providers";
import { storable } from "./unwrap";
import { usageIn } from "./usage";

const count = z.int32().nonnegative().optional().catch(undefined);

const bodySchema = z.object({
  model: z.string().optional().catch(undefined),
  choices: z.array(z.object({ index: count, text: z.string().catch(""), logprobs: z.unknown().optional() })).min(1),
});

const echoSchema = z.object({ tokens: z.array(z.string()), token_logprobs: z.array(z.number().nullable()) });

/** What a server reads of a question to score: the context alone, and then with each continuation. */
export function textsToScore(messages: readonly Message[]): string[] {
  const [context = "", ...continuations] = messages.map(({ parts }) => parts.join("\n"));
  return [context, ...continuations.map((continuation) => context + continuation)];
}

export function buildScoring({ model, messages }: Prompt): Request {
  const prompt = textsToScore(messages);
  const body = { model: nameAtProvider(model), prompt, max_tokens: 0, echo: true, logprobs: 1 };
  return { path: "/completions", body, messages, temperature: 0, settings: asAsked({ temperature: 0, maxTokens: 0 }) };
}

/**
 * Each continuation's tokens are those that follow the context's own. Offsets into the text can't be used for that,
 * since servers count them in different units, and some count a start token too.
 */
export function readScores(body: unknown, sent: readonly Message[]): Completion | Failure {
  const { data } = bodySchema.safeParse(body);
  if (!data) return withBill(failureOf(200, body), body);
  const unscored = (detail: string): Failure => withBill({ fault: "cannot_score", detail, retryAfterMs: null }, body);
  const texts = textsToScore(sent);
  const choices = data.choices.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0));
  const [context, ...whole] = choices.map(({ logprobs }) => echoSchema.safeParse(logprobs).data);
  if (!context?.tokens.length || choices.length !== texts.length)
    return unscored("the reply held no log-probabilities of the prompts");
  const logprobs: number[][] = [];
  for (const [index, echo] of whole.entries()) {
    const isWhole = choices[index + 1]?.text.endsWith(texts[index + 1] as string);
    if (!echo || !isWhole || context.tokens.some((token, at) => echo.tokens[at] !== token))
      return unscored("a prompt came back cut short, changed or not at all");
    const own = echo.token_logprobs.slice(context.tokens.length);
    if (own.length === 0 || own.includes(null)) return unscored("a continuation came back with no log-probabilities");
    logprobs.push(own as number[]);
  }
  return {
    reply: JSON.stringify({ logprobs }),
    finishReason: "stop",
    servedBy: data.model ? storable(data.model) : null,
    ...usageIn(body, { promptTokens: estimateTokens(texts.join("").length), completionTokens: 0 }),
  };
}
