import type { Checked } from "./call";
import { INVALID_REASONS } from "./invalid-answers";

const MOST_FALSE_STARTS = 50;

/** Postgres refuses NUL and lone surrogates, in text and in JSON alike. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

function storableValue(_key: string, value: unknown): unknown {
  if (typeof value === "string") return storable(value);
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [storable(key), item]));
}

/** The text is already storable, so only an escape can bring back what Postgres refuses. */
export function parse(text: string): unknown {
  try {
    return text.includes("\\u") ? JSON.parse(text, storableValue) : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The index just past the brace that closes the one at `start`, or -1. */
export function endOfObject(text: string, start: number): number {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length; at += 1) {
    const character = text[at];
    if (quoted && character === "\\") at += 1;
    else if (character === '"') quoted = !quoted;
    else if (!quoted && character === "{") depth += 1;
    else if (!quoted && character === "}" && --depth === 0) return at + 1;
  }
  return -1;
}

/** The last, because a model that writes drafts ends with its answer. */
function lastObject(text: string): { value: unknown; end: number } | undefined {
  let found: { value: unknown; end: number } | undefined;
  let falseStarts = 0;
  for (let start = text.indexOf("{"); start >= 0 && falseStarts < MOST_FALSE_STARTS; ) {
    const end = endOfObject(text, start);
    const value = end < 0 ? undefined : parse(text.slice(start, end));
    if (value === undefined) falseStarts += 1;
    else found = { value, end };
    start = text.indexOf("{", value === undefined ? start + 1 : end);
  }
  return found;
}

/** What follows the reasoning. Some chat templates open the block themselves, so the reply only closes it. */
export function afterThinking(reply: string): string {
  const opened = /^\s*<think>/.test(reply);
  // With no opening tag, the closing one must end its line, which it cannot do from inside a JSON string.
  const close = (opened ? /<\/think>/ : /<\/think>[ \t]*(?=\r?\n|$)/).exec(reply);
  if (close) return reply.slice(close.index + close[0].length);
  return opened ? "" : reply;
}

/** The JSON in a reply, from inside any reasoning block, code fence or prose. */
export function unwrap(reply: string): Checked<unknown> {
  const whole = parse(reply);
  const value = whole === undefined ? lastObject(afterThinking(reply))?.value : whole;
  if (value !== undefined) return { valid: true, value };
  return { valid: false, reason: reply.trim() === "" ? INVALID_REASONS.empty : "The reply held no JSON object." };
}

/** Whether the object that `unwrap` gives is followed by a broken one, and so may be only a draft. */
export function endsInAnotherTry(reply: string): boolean {
  if (parse(reply) !== undefined) return false;
  const said = afterThinking(reply);
  return /\{\s*"/.test(said.slice(lastObject(said)?.end));
}
