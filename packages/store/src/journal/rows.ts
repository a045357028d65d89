import type { JournaledCall } from "@ceteris/models";
import { decodeText, encodeText } from "./exact-text";

/** The columns of `calls` that say what was answered, and where in a branch. */
export interface AnswerRow {
  step: number;
  seat: string;
  path: string;
  model: string;
  served_by: string | null;
  digest: string;
  temperature: number;
  reply: string;
  finish_reason: string;
  invalid: string | null;
  prompt_tokens: number;
  cached_tokens: number;
  completion_tokens: number;
  cost_usd: number | null;
  latency_ms: number;
}

export const ANSWER_COLUMNS = `step, seat, path, model, served_by, digest, temperature, reply, finish_reason, invalid,
  prompt_tokens, cached_tokens, completion_tokens, cost_usd, latency_ms`;

export function toRow(call: JournaledCall): AnswerRow {
  return {
    step: call.place.step,
    seat: encodeText(call.place.seat),
    path: encodeText(call.place.path),
    model: encodeText(call.model),
    served_by: call.servedBy && encodeText(call.servedBy),
    digest: call.digest,
    temperature: call.temperature,
    reply: encodeText(call.reply),
    finish_reason: encodeText(call.finishReason),
    invalid: call.invalid && encodeText(call.invalid),
    prompt_tokens: Math.round(call.promptTokens),
    cached_tokens: Math.round(call.cachedTokens),
    completion_tokens: Math.round(call.completionTokens),
    cost_usd: Number.isFinite(call.costUsd) ? call.costUsd : null,
    latency_ms: Math.round(call.latencyMs),
  };
}

export function fromRow(row: AnswerRow): JournaledCall {
  return {
    place: { step: row.step, seat: decodeText(row.seat), path: decodeText(row.path) },
    model: decodeText(row.model),
    servedBy: row.served_by && decodeText(row.served_by),
    digest: row.digest,
    temperature: row.temperature,
    reply: decodeText(row.reply),
    finishReason: decodeText(row.finish_reason),
    invalid: row.invalid && decodeText(row.invalid),
    promptTokens: row.prompt_tokens,
    cachedTokens: row.cached_tokens,
    completionTokens: row.completion_tokens,
    costUsd: row.cost_usd,
    latencyMs: row.latency_ms,
  };
}

/** Two rows that agree in everything, down to the latency, are one call written twice. */
export function isSameAnswer(ours: AnswerRow, stored: AnswerRow): boolean {
  return (Object.keys(ours) as (keyof AnswerRow)[]).every((column) => ours[column] === stored[column]);
}
