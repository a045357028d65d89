// A stand-in for Anthropic's Messages API and for OpenAI's newer models, whose caches end at marked blocks.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { seededRandom } from "@ceteris/stats";
import { answerTo } from "./answer";
import { sendJson } from "./faults";
import type { Schema } from "./instance";
import { ANTHROPIC_RULE, type Block, MarkedCache, OPENAI_RULE } from "./marked-cache";
import { DEFAULT_OPTIONS } from "./options";
import { CHARACTERS_PER_TOKEN } from "./prefix-cache";

type Content = string | { text?: string; cache_control?: object; prompt_cache_breakpoint?: object }[];

interface HostedRequest {
  model: string;
  system?: Content;
  messages: { role: string; content: Content }[];
  response_format?: { json_schema?: { name: string; schema: Schema } };
  output_config?: { format?: { schema: Schema } };
  service_tier?: string;
}

export interface HostedOptions {
  latencyMs: number;
  /** The shortest prefix that is cached. */
  leastTokens: number;
}

type Stats = Record<"answered" | "promptTokens" | "cachedTokens" | "cacheWriteTokens" | "completionTokens", number>;

export interface Hosted {
  url: string;
  stats: Stats;
  onRequest?: (request: HostedRequest, headers: IncomingHttpHeaders) => void;
  close(): Promise<void>;
}

function blocksOf(content: Content = []): Block[] {
  return (typeof content === "string" ? [{ text: content }] : content).map((block) => ({
    text: block.text ?? JSON.stringify(block),
    isMarked: Boolean(block.cache_control ?? block.prompt_cache_breakpoint),
  }));
}

function faultInMessages(request: HostedRequest, blocks: readonly Block[], schema?: Schema): string | undefined {
  const stranger = ["response_format", "reasoning_effort", "prompt_cache_key", "logprobs"].find(
    (key) => key in request,
  );
  if (stranger) return `${stranger}: Extra inputs are not permitted`;
  if (request.messages.some(({ role }) => role !== "user" && role !== "assistant")) return "Unexpected role";
  if (blocks.some(({ text }) => text.trim() === "")) return "Text blocks must contain non-whitespace text";
  if (blocks.filter(({ isMarked }) => isMarked).length > 4) return "At most 4 blocks may have cache_control";
  return /"(minimum|maximum|maxItems|maxLength)":/.test(JSON.stringify(schema ?? {}))
    ? "output_config.format: bounds are not supported"
    : undefined;
}

/** The bounds that Anthropic's SDK moves to a description, which a model would read there. */
function withBounds(schema: Schema): Schema {
  return JSON.parse(JSON.stringify(schema), (_, value) => {
    const bounds = [...String(value?.description ?? "").matchAll(/\b((?:min|max)\w+): (-?\d+)/g)];
    return bounds.length > 0
      ? { ...value, ...Object.fromEntries(bounds.map(([, key, at]) => [key, Number(at)])) }
      : value;
  });
}

export async function startHosted(given: Partial<HostedOptions> = {}): Promise<Hosted> {
  const { latencyMs = 0, leastTokens = 1024 } = given;
  const [cache, chance] = [new MarkedCache(), seededRandom("hosted")];
  const stats = { answered: 0, promptTokens: 0, cachedTokens: 0, cacheWriteTokens: 0, completionTokens: 0 };

  async function replyTo(request: HostedRequest, isMessages: boolean): Promise<[status: number, body: object]> {
    const { model, system, messages, output_config, response_format, service_tier = "default" } = request;
    const schema = (output_config?.format ?? response_format?.json_schema)?.schema;
    const blocks = [system, ...messages.map(({ content }) => content)].flatMap(blocksOf);
    const message = isMessages && faultInMessages(request, blocks, schema);
    if (message) return [400, { type: "error", error: { type: "invalid_request_error", message } }];
    const prompt = blocks.map(({ text }) => text).join("");
    const asked = {
      model,
      messages: [{ role: "user", content: prompt }],
      response_format: schema && { type: "json_schema", json_schema: { schema: withBounds(schema) } },
    };
    const text = answerTo(asked, prompt, { ...DEFAULT_OPTIONS, legal: true }, chance);
    // The schema and its name start the prefix, so a prompt with another of either finds nothing cached.
    const format = { text: (response_format?.json_schema?.name ?? "") + JSON.stringify(schema ?? ""), isMarked: false };
    const use = cache.use([format, ...blocks], isMessages ? ANTHROPIC_RULE : OPENAI_RULE, leastTokens);
    await sleep(latencyMs);
    use.commit();
    const { promptTokens, cachedTokens, writtenTokens } = use;
    const completionTokens = Math.ceil(text.length / CHARACTERS_PER_TOKEN);
    stats.answered += 1;
    stats.promptTokens += promptTokens;
    stats.cachedTokens += cachedTokens;
    stats.cacheWriteTokens += writtenTokens;
    stats.completionTokens += completionTokens;
    if (isMessages) {
      const usage = {
        input_tokens: promptTokens - cachedTokens - writtenTokens,
        cache_creation_input_tokens: writtenTokens,
        cache_read_input_tokens: cachedTokens,
        output_tokens: completionTokens,
      };
      return [200, { type: "message", model, content: [{ type: "text", text }], stop_reason: "end_turn", usage }];
    }
    const usage = {
      prompt_tokens: promptTokens,
      prompt_tokens_details: { cached_tokens: cachedTokens, cache_write_tokens: writtenTokens },
      completion_tokens: completionTokens,
    };
    return [200, { model, service_tier, choices: [{ message: { content: text }, finish_reason: "stop" }], usage }];
  }

  const server = createServer(async (incoming, response): Promise<void> => {
    const isMessages = incoming.url === "/v1/messages";
    if (!isMessages && incoming.url !== "/v1/chat/completions") return sendJson(response, 404, {});
    const request = (await json(incoming)) as HostedRequest;
    hosted.onRequest?.(request, incoming.headers);
    sendJson(response, ...(await replyTo(request, isMessages)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const hosted: Hosted = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    stats,
    async close(): Promise<void> {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
  return hosted;
}
