import type { Json } from "@ceteris/engine";
import { fieldKey } from "@ceteris/input";
import { pairCalls } from "./calls";
import { isFilled, obstacleOf, type Reading } from "./content";
import { type Fault, fieldOf, type Item, isObject } from "./item";
import { unpacked } from "./json";
import { stepsOf } from "./message";
import type { ChatMessage, Step } from "./step";
import { readTools } from "./tools";

export interface Conversation {
  messages: ChatMessage[];
  /** The item's own list of tools, if it has one, in OpenAI's shape. */
  tools?: Json[];
  /** The first message that can't be sent as it stands, and why, as in "an image". Nothing from there on is replayed. */
  stop: { at: number; cause: string } | null;
  /** What was left out or changed and harms no replay. The phrases are the same from item to item, so they can be counted. */
  leftOut: string[];
}

const SYSTEM_FIELD = /^system(?:prompt|message|instructions?)?$/;
const TOOLS_FIELDS = ["tools", "functions"];

/** Whether a field beside a conversation is part of what the agent was given. */
export function isSetting(name: string): boolean {
  return SYSTEM_FIELD.test(fieldKey(name)) || TOOLS_FIELDS.includes(name);
}

/** The conversation in an item's field, in any of the formats that are read, as OpenAI's messages. */
export function conversationOf(item: Item, field: string, fault: Fault): Conversation {
  const { list, holders } = locate(item, field, fault);
  const leftOut = new Set<string>();
  const note = (what: string): void => void leftOut.add(what);
  const reading = (subject: string): Reading => ({ note, fault: (cause) => fault(`${subject} ${cause}`) });

  const steps: Step[] = [];
  for (const [index, written] of list.entries()) {
    for (const step of stepsOf(written, reading(`message ${index + 1} of "${field}"`))) append(steps, step, note);
  }
  for (const [name, content] of holders.flatMap(Object.entries)) {
    // OpenAI's Responses API has `instructions` beside `input`.
    const isSystem = SYSTEM_FIELD.test(fieldKey(name)) || (name === "instructions" && /(?:^|\.)input$/.test(field));
    if (!isSystem || !isFilled(content)) continue;
    const [system] = stepsOf({ role: "system", content }, reading(`the field "${name}"`));
    const isRepeated = steps.some(
      ({ message }) => message.role === "system" && message.content === system?.message.content,
    );
    if (system && !isRepeated) steps.unshift(system);
  }
  pairCalls(steps);
  markMedia(steps, item);

  const tools = toolsBeside(holders, fault, note);
  const at = steps.findIndex(({ obstacle }) => obstacle !== undefined);
  return {
    messages: steps.map(({ message }) => message),
    ...(tools.length > 0 ? { tools } : {}),
    stop: at < 0 ? null : { at, cause: steps[at]?.obstacle as string },
    leftOut: [...leftOut],
  };
}

/** The list of messages, and the objects round it, nearest first, which may hold a system prompt or tools. */
function locate(item: Item, field: string, fault: Fault): { list: Json[]; holders: Item[] } {
  const written = fieldOf(item, field);
  if (written === undefined) return fault(`there is no field "${field}"`);
  const value = isFilled(written) ? unpacked(written, field, fault) : [];
  // The field may hold a whole request.
  const list = isObject(value) ? value.messages : value;
  if (!Array.isArray(list)) return fault(`the field "${field}" must be a list of messages`);
  if (list.length === 0) return fault(`the field "${field}" has no messages`);
  const parent = field.includes(".") ? fieldOf(item, field.slice(0, field.lastIndexOf("."))) : null;
  return { list, holders: [value, parent, item].filter(isObject) };
}

/** Some logs give each of a turn's calls a message of its own. Providers take them only as one. */
function append(steps: Step[], step: Step, note: Reading["note"]): void {
  const last = steps.at(-1);
  if (last?.message.tool_calls && step.message.tool_calls && step.message.content === null && !step.obstacle) {
    last.message.tool_calls.push(...step.message.tool_calls);
    note("the division of a turn's tool calls into messages");
  } else steps.push(step);
}

/** ShareGPT sets list their media beside the conversation, and leave a tag such as `<image>` in its text. */
function markMedia(steps: readonly Step[], item: Item): void {
  for (const kind of ["image", "audio", "video"]) {
    if (!isFilled(item[kind] ?? item[`${kind}s`])) continue;
    for (const step of steps) if (step.message.content?.includes(`<${kind}>`)) step.obstacle ??= obstacleOf(kind);
  }
}

function toolsBeside(holders: readonly Item[], fault: Fault, note: Reading["note"]): Json[] {
  for (const holder of holders) {
    for (const name of TOOLS_FIELDS) {
      const written = fieldOf(holder, name);
      if (written === undefined || !isFilled(written)) continue;
      return readTools(unpacked(written, name, fault), fault, () => note("a tool that is built into the provider"));
    }
  }
  return [];
}
