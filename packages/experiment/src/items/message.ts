import type { Json } from "@ceteris/engine";
import { callOf } from "./calls";
import { contentOf, isFilled, obstacleOf, REASONING, type Reading } from "./content";
import { type Item, isObject } from "./item";
import { jsonOf } from "./json";
import type { ChatMessage, Step } from "./step";

const ROLES = new Map(
  Object.entries({
    system: ["system"],
    developer: ["developer"],
    user: ["user", "human"],
    assistant: ["assistant", "gpt", "chatgpt", "ai", "model", "bot", "bing", "bard", "function_call", "tool_call"],
    tool: ["tool", "function", "observation", "function_response", "tool_response", "ipython"],
  }).flatMap(([role, names]) => names.map((name) => [name, role as ChatMessage["role"]] as const)),
);
const READ =
  /^(?:role|from|content|value|name|tool_calls|tool_call_id|function_call|function|error|refusal|audio|images)$/;
const BOOKKEEPING =
  /^(?:id|.*_id|uuid|index|type|status|source|model|usage|created(?:_at)?|timestamp|cache_control|(?:stop|finish)_\w+)$/;
const SAID = ["content", "value", "tool_calls", "function_call", "refusal", "error", "audio"];
const THOUGHTS = /^(?:reasoning|thinking)/;

function roleOf({ role, from }: Item): ChatMessage["role"] | undefined {
  const speaker = role ?? from;
  return typeof speaker === "string" ? ROLES.get(speaker.trim().toLowerCase()) : undefined;
}

export function looksLikeMessage(value: Json): boolean {
  if (!isObject(value)) return false;
  if (typeof value.from === "string" && typeof value.value === "string") return true;
  return roleOf(value) !== undefined && SAID.some((key) => key in value);
}

/** One logged message as OpenAI's. Anthropic's can give several, since they hold the results of tools. */
export function stepsOf(written: Json, reading: Reading): Step[] {
  if (!isObject(written)) return reading.fault("is not an object with a role and content");
  const speaker = written.role ?? written.from;
  if (speaker === undefined && typeof written.type === "string") return eventSteps(written, written.type, reading);
  if (typeof speaker !== "string") return reading.fault('has no "role" (or, in ShareGPT, "from")');
  if (!SAID.some((key) => key in written)) reading.fault('has no "content" (or, in ShareGPT, "value")');
  noteOtherFields(written, reading);

  const content = contentOf(wordsOf(written, reading), reading);
  const message: ChatMessage = { ...speakerOf(written, speaker, reading), content: content.text };
  const calls = [written.tool_calls ?? [], written.function_call ?? [], content.calls].flat();
  if (/^(?:function|tool)_call$/i.test(speaker)) {
    calls.push(...[jsonOf(content.text ?? "") ?? reading.fault("is a tool call that is not JSON")].flat());
    message.content = null;
  }
  if (written.function_call) reading.note("the old form of function calls");
  if (calls.length > 0) {
    if (message.role !== "assistant") reading.fault("calls a tool, but is not the assistant's");
    message.tool_calls = calls.map((call) => callOf(call, reading));
  }
  if (message.role === "tool") {
    message.content ??= "";
    if (written.tool_call_id) message.tool_call_id = String(written.tool_call_id);
  }

  const results = content.results.map((block) => resultStep(block.tool_use_id, block.content, block, reading));
  const obstacle = content.obstacle ?? (isFilled(written.images) ? "an image" : written.audio ? "audio" : undefined);
  if (results.length > 0 && !message.content && !message.tool_calls && !obstacle) return results;
  if (message.content !== null || message.tool_calls || obstacle) return [...results, { message, obstacle }];
  // Blocks that were all reasoning leave no message behind.
  return isFilled(written.content) ? [] : [{ message, obstacle: "an empty message" }];
}

function speakerOf(written: Item, speaker: string, { fault, note }: Reading): Pick<ChatMessage, "role" | "name"> {
  const role = roleOf(written);
  if (role) return typeof written.name === "string" ? { role, name: written.name } : { role };
  if (written.role)
    return fault(`has the role "${speaker}". The roles are system, developer, user, assistant and tool`);
  note("the role of a named speaker, who is sent as a user");
  return { role: "user", name: speaker };
}

function wordsOf(written: Item, { note }: Reading): Json | undefined {
  const { role, content, value, error, refusal } = written;
  // Inspect records a tool's failure apart, and shows it to the model in these words.
  if (role === "tool" && isObject(error) && typeof error.message === "string") return `Error: ${error.message}`;
  if (isFilled(error)) note(`a message's field "error"`);
  const words = content ?? value;
  if (typeof refusal === "string" && refusal !== "") {
    note(isFilled(words) ? `a message's field "refusal"` : "the mark on a refusal, which is sent as plain text");
    if (!isFilled(words)) return refusal;
  }
  const isResult = roleOf(written) === "tool";
  const isBlocks = Array.isArray(words) && words.every((block) => isObject(block) && "type" in block);
  // Some logs keep a tool's result as data, where the model saw its JSON.
  return isResult && words != null && typeof words !== "string" && !isBlocks ? JSON.stringify(words) : words;
}

function noteOtherFields(written: Item, { note }: Reading): void {
  for (const [key, value] of Object.entries(written)) {
    if (READ.test(key) || BOOKKEEPING.test(key) || !isFilled(value)) continue;
    note(THOUGHTS.test(key) ? REASONING : `a message's field "${key}"`);
  }
}

function resultStep(id: Json | undefined, output: Json | undefined, { is_error }: Item, reading: Reading): Step {
  const { text, obstacle } = contentOf(output, reading);
  if (is_error) reading.note("the mark on a tool's result that says it failed");
  return { message: { role: "tool", content: text ?? "", ...(id ? { tool_call_id: String(id) } : {}) }, obstacle };
}

/** OpenAI's Responses API lists calls, results and reasoning among the messages. */
function eventSteps(event: Item, type: string, reading: Reading): Step[] {
  if (type === "function_call_output") return [resultStep(event.call_id, event.output, event, reading)];
  if (type === "function_call")
    return [{ message: { role: "assistant", content: null, tool_calls: [callOf(event, reading)] } }];
  if (type === "reasoning") {
    reading.note(REASONING);
    return [];
  }
  if (!type.includes("_")) return reading.fault('has no "role" (or, in ShareGPT, "from")');
  return [{ message: { role: "assistant", content: null }, obstacle: obstacleOf(type) }];
}
