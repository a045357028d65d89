import type { Json } from "@ceteris/engine";
import type { Reading } from "./content";
import { type Item, isObject } from "./item";
import type { ChatMessage, Step } from "./step";

/** A tool call in any format's shape, as OpenAI's. It may still lack an id. */
export function callOf(written: Json, { fault, note }: Reading): Item {
  if (!isObject(written)) return fault("has a tool call that is not an object");
  if (isObject(written.custom)) return { ...written };
  const inner = isObject(written.function) ? written.function : written;
  const name = typeof written.function === "string" ? written.function : inner.name;
  if (typeof name !== "string" || name === "") return fault("has a tool call with no name");
  if (written.parse_error) note("a tool call's arguments that could not be parsed");
  const given = inner.arguments ?? inner.input ?? inner.args ?? inner.parameters ?? {};
  if (inner !== written && typeof inner.arguments === "string") return { ...written, type: written.type ?? "function" };
  const text = typeof given === "string" ? given : JSON.stringify(given);
  return { id: written.call_id ?? written.id ?? null, type: "function", function: { name, arguments: text } };
}

/**
 * Providers insist that each call is followed at once by its result, under one id. This gives ids where the log has
 * none, and marks as an obstacle each message that breaks the rule.
 */
export function pairCalls(steps: readonly Step[]): void {
  let caller: Step | undefined;
  let open: Item[] = [];
  let made = 0;
  const close = (): void => {
    if (caller && open.length > 0) caller.obstacle ??= "a tool call with no result";
  };
  for (const step of steps) {
    const { message } = step;
    if (message.role === "tool") {
      const at = answered(open, message);
      if (at < 0) step.obstacle ??= "a tool result with no call";
      else message.tool_call_id = String(open.splice(at, 1)[0]?.id);
      continue;
    }
    close();
    caller = step;
    open = [...((message.tool_calls ?? []) as Item[])];
    // Mistral takes only ids of nine letters and digits.
    for (const call of open) call.id = call.id ? String(call.id) : `call${String(++made).padStart(5, "0")}`;
  }
  close();
}

/** Which open call a result answers: by its id, else by its tool's name, else the first. */
function answered(open: readonly Item[], { tool_call_id, name }: ChatMessage): number {
  if (tool_call_id !== undefined) return open.findIndex(({ id }) => id === tool_call_id);
  const named = open.findIndex((call) => isObject(call.function) && call.function.name === name);
  return named >= 0 || open.length === 0 ? named : 0;
}
