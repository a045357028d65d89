import { z } from "zod";
import type { Completion, Likeliest, Message, NextMessage, Question } from "./call";
import { type Failure, failureOf } from "./failure";
import { estimateTokens, promptLength } from "./messages";
import { answerInReasoning } from "./slips";
import { afterThinking, storable } from "./unwrap";
import { reportsUsage, usageIn } from "./usage";

// A paid reply is kept even when its labels are malformed.
const text = z.string().optional().catch(undefined);

const toolCall = z.object({ function: z.object({ name: z.string(), arguments: z.unknown().optional() }) });
const logprobsSchema = z.object({
  content: z.array(
    z.object({ top_logprobs: z.array(z.object({ token: z.string(), logprob: z.number().nullable() })) }),
  ),
});

const choiceSchema = z.object({
  finish_reason: text,
  error: z.unknown().optional(),
  logprobs: z.unknown().optional(),
  message: z.object({
    content: z.union([z.string(), z.array(z.object({ type: text, text }))]).nullish(),
    refusal: text,
    reasoning_content: text,
    reasoning: text,
    tool_calls: z.array(toolCall).nullish(),
  }),
});

const bodySchema = z.object({
  model: text,
  provider: text,
  choices: z.array(choiceSchema),
});

/** The provider broke off, through no choice of the model's. */
const BROKEN_OFF = new Set(["error", "abort", "insufficient_system_resource"]);

type Choice = z.output<typeof choiceSchema>;

function likeliestIn({ logprobs }: Choice): Likeliest {
  const [first] = logprobsSchema.safeParse(logprobs).data?.content ?? [];
  // JSON has no minus infinity, so some servers write null for a token that can't come.
  return {
    top: (first?.top_logprobs ?? []).flatMap(({ token, logprob }) => (logprob === null ? [] : [[token, logprob]])),
  };
}

function nextMessageIn({ message, finish_reason }: Choice, said: string): NextMessage {
  const toolCalls = (message.tool_calls ?? []).map(({ function: { name, arguments: given = "" } }) => ({
    name,
    arguments: typeof given === "string" ? given : JSON.stringify(given),
  }));
  return { text: afterThinking(said).trim(), toolCalls, cutOff: finish_reason === "length" };
}

/** A reply that holds no answer is billed as it says. One that says nothing may be, if the model may have run. */
export function withBill(failure: Failure, body: unknown, mayHaveRun = true): Failure {
  if (reportsUsage(body)) return { ...failure, billed: usageIn(body, { promptTokens: 0, completionTokens: 0 }) };
  return mayHaveRun && failure.fault === "transient" ? { ...failure, mayBeBilled: true } : failure;
}

/** Reads a body that came with HTTP 200, which is no promise that it holds an answer. */
export function readCompletion(
  body: unknown,
  sent: readonly Message[],
  mode?: Question<unknown>["mode"],
): Completion | Failure {
  const { data } = bodySchema.safeParse(body);
  const choice = data?.choices[0];
  if (!data || !choice) return withBill(failureOf(200, body), body);
  if (choice.error) return withBill(failureOf(200, choice), body);
  if (BROKEN_OFF.has(choice.finish_reason ?? ""))
    return withBill(failureOf(200, `the reply ended in ${choice.finish_reason}`), body);

  const { content, refusal } = choice.message;
  const said = Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");
  const reasoning = choice.message.reasoning_content ?? choice.message.reasoning;
  const filed = mode || said.trim() ? "" : answerInReasoning(reasoning, choice.finish_reason);
  const written = storable(refusal || filed || said);
  const whole = mode === "read" ? likeliestIn(choice) : mode === "reply" ? nextMessageIn(choice, written) : undefined;
  const reply = whole ? JSON.stringify(whole) : written;
  const guess = {
    promptTokens: estimateTokens(promptLength(sent)),
    completionTokens: mode === "read" ? 1 : estimateTokens(reply.length),
  };
  const servedBy = [data.model, data.provider].filter(Boolean).join(" via ");
  return {
    reply,
    finishReason: refusal ? "refusal" : storable(choice.finish_reason ?? "stop"),
    servedBy: servedBy ? storable(servedBy) : null,
    ...usageIn(body, guess),
    ...(!reportsUsage(body) && { mayBeBilled: true }),
  };
}
