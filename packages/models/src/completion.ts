import { z } from "zod";
import type { Message } from "./call";
import { type Failure, failureOf } from "./failure";
import type { Usage } from "./prices";
import { storable } from "./unwrap";

export interface Completion extends Usage {
  reply: string;
  finishReason: string;
  servedBy: string | null;
}

export const estimateTokens = (characters: number): number => Math.ceil(characters / 4);

export function promptLength(messages: readonly Message[]): number {
  let length = 0;
  for (const { parts } of messages) for (const part of parts) length += part.length + 1;
  return length;
}

// A paid reply is kept even when its counts or labels are malformed.
const count = z.int32().nonnegative().optional().catch(undefined);
const text = z.string().optional().catch(undefined);

const choiceSchema = z.object({
  finish_reason: text,
  error: z.unknown().optional(),
  message: z.object({
    content: z.union([z.string(), z.array(z.object({ type: text, text }))]).nullish(),
    refusal: text,
  }),
});

const bodySchema = z.object({
  model: text,
  provider: text,
  choices: z.array(choiceSchema),
  usage: z
    .object({
      prompt_tokens: count,
      completion_tokens: count,
      total_tokens: count,
      prompt_cache_hit_tokens: count,
      prompt_tokens_details: z.object({ cached_tokens: count }).optional().catch(undefined),
    })
    .optional()
    .catch(undefined),
});

/** The provider broke off, through no choice of the model's. */
const BROKEN_OFF = new Set(["error", "abort", "insufficient_system_resource"]);

/** Reads a body that came with HTTP 200, which is no promise that it holds an answer. */
export function readCompletion(body: unknown, sent: readonly Message[]): Completion | Failure {
  const { data } = bodySchema.safeParse(body);
  const choice = data?.choices[0];
  if (!data || !choice) return failureOf(200, body);
  if (choice.error) return failureOf(200, choice);
  if (BROKEN_OFF.has(choice.finish_reason ?? "")) return failureOf(200, `the reply ended in ${choice.finish_reason}`);

  const { content, refusal } = choice.message;
  const said = Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");
  const reply = storable(refusal || said);
  const { prompt_tokens: prompt, completion_tokens: completion, total_tokens: total, ...cache } = data.usage ?? {};
  const promptTokens = prompt || estimateTokens(promptLength(sent));
  const cachedTokens = cache.prompt_tokens_details?.cached_tokens || cache.prompt_cache_hit_tokens || 0;
  // Some providers bill reasoning as output, yet count it only in the total.
  const billed = Math.max(completion ?? estimateTokens(reply.length), prompt && total ? total - prompt : 0);
  const servedBy = [data.model, data.provider].filter(Boolean).join(" via ");
  return {
    reply,
    finishReason: refusal ? "refusal" : storable(choice.finish_reason ?? "stop"),
    servedBy: servedBy ? storable(servedBy) : null,
    promptTokens,
    cachedTokens: Math.min(cachedTokens, promptTokens),
    completionTokens: billed,
  };
}
