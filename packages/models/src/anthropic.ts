// Anthropic's Messages API, which alone has its cache and its structured output, to and from OpenAI's shape.
import { transformJSONSchema } from "@anthropic-ai/sdk/lib/transform-json-schema";
import { z } from "zod";
import { type WireMessage, withMarks } from "./breakpoints";
import type { JsonSchema, Message } from "./call";
import { roomAt } from "./reasoning";

export const MESSAGES_PATH = "/messages";

/** These take a number of tokens to think in, and no effort. */
const THINKS_BY_BUDGET = /^claude-(3|[a-z]+-4(-[015])?(-\d{8})?$)/;
const LEAST_BUDGET = 1024;

interface Called {
  id: string;
  function: { name: string; description?: string; parameters?: object; arguments?: string };
}

export interface MessagesRequest {
  model: string;
  sent: readonly WireMessage[];
  asked: readonly Message[];
  marks: readonly number[];
  maxTokens: number;
  effort: string | null;
  schema?: JsonSchema;
  tools?: readonly unknown[];
}

/** A recorded call's arguments need not be the object that the API asks for. */
function inputOf(written = "{}"): unknown {
  try {
    const input: unknown = JSON.parse(written);
    return input?.constructor === Object ? input : { arguments: input };
  } catch {
    return { arguments: written };
  }
}

function turnOf({ role, content, tool_calls, tool_call_id }: WireMessage): { role: string; content: unknown[] } {
  const said = Array.isArray(content) ? content : [];
  if (role === "tool")
    return { role: "user", content: [{ type: "tool_result", tool_use_id: tool_call_id, content: said }] };
  const calls = ((tool_calls ?? []) as Called[]).map(({ id, function: { name, arguments: written } }) => ({
    type: "tool_use",
    id,
    name,
    input: inputOf(written),
  }));
  return { role, content: [...said, ...calls] };
}

function thinkingFor({ model, effort, maxTokens }: MessagesRequest): { thinking?: object; effort?: string } {
  if (effort === null) return {};
  if (effort === "none") return { thinking: { type: "disabled" } };
  if (!THINKS_BY_BUDGET.test(model)) return { thinking: { type: "adaptive" }, effort };
  const budget = Math.max(LEAST_BUDGET, Math.min(roomAt(effort), Math.floor(0.8 * maxTokens)));
  return { thinking: { type: "enabled", budget_tokens: budget } };
}

export function messagesBody(request: MessagesRequest): Record<string, unknown> {
  const { model, sent, asked, marks, maxTokens, schema, tools } = request;
  const messages = withMarks(sent, asked, marks, { cache_control: { type: "ephemeral" } });
  const turns = messages.map(turnOf).filter(({ content }) => content.length > 0);
  const isSystem = ({ role }: { role: string }): boolean => role === "system" || role === "developer";
  const system = turns.filter(isSystem).flatMap(({ content }) => content);
  const { thinking, effort } = thinkingFor(request);
  const format = schema && { type: "json_schema", schema: transformJSONSchema(schema) };
  return {
    model,
    max_tokens: maxTokens,
    ...(system.length > 0 && { system }),
    messages: turns.filter((turn) => !isSystem(turn)),
    thinking,
    ...((format || effort) && { output_config: { format, effort } }),
    tools: (tools as Called[] | undefined)?.map(({ function: { name, description, parameters } }) => ({
      name,
      description,
      input_schema: { type: "object", ...parameters },
    })),
  };
}

const count = z.number().catch(0);
const replySchema = z.object({
  model: z.unknown().optional(),
  stop_reason: z.string().catch(""),
  content: z
    .array(z.looseObject({ type: z.string() }))
    .optional()
    .catch(undefined),
  usage: z
    .object({
      input_tokens: count,
      output_tokens: count,
      cache_creation_input_tokens: count,
      cache_read_input_tokens: count,
    })
    .optional()
    .catch(undefined),
});

const FINISH_REASONS: ReadonlyMap<string, string> = new Map([
  ["max_tokens", "length"],
  ["model_context_window_exceeded", "length"],
  ["tool_use", "tool_calls"],
  ["refusal", "refusal"],
]);

/** A body that is no message, such as an error, is left as it is. */
export function asChatCompletion(body: unknown): unknown {
  const { model, stop_reason = "", content, usage } = replySchema.safeParse(body).data ?? {};
  if (!content && !usage) return body;
  const blocks = (type: string): Record<string, unknown>[] => (content ?? []).filter((block) => block.type === type);
  const message = {
    content: blocks("text")
      .map(({ text }) => text)
      .join(""),
    reasoning_content: blocks("thinking")
      .map(({ thinking }) => thinking || "…")
      .join(""),
    tool_calls: blocks("tool_use").map(({ name, input }) => ({ function: { name, arguments: input } })),
  };
  return {
    model,
    choices: content ? [{ message, finish_reason: FINISH_REASONS.get(stop_reason) ?? "stop" }] : [],
    usage: usage && {
      prompt_tokens: usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens,
      completion_tokens: usage.output_tokens,
      prompt_tokens_details: {
        cached_tokens: usage.cache_read_input_tokens,
        cache_write_tokens: usage.cache_creation_input_tokens,
      },
    },
  };
}
