import type { Json } from "@ceteris/engine";
import { type Fault, type Item, isObject } from "./item";

/** How the readers of one message report on it. */
export interface Reading {
  fault: Fault;
  /** Something was left out or changed that harms no replay. */
  note(what: string): void;
}

export interface Content {
  text: string | null;
  calls: Item[];
  /** Anthropic's `tool_result` blocks. */
  results: Item[];
  /** The first thing in it that can't be sent. */
  obstacle?: string;
}

export const REASONING = "the model's earlier reasoning";
const SERVER_TOOL = "a tool that the provider ran";

const TEXT = /^(?:(?:input_|output_)?text|refusal)$/;
const THOUGHT = /^(?:thinking|redacted_thinking|reasoning)$/;
const OBSTACLES: [type: RegExp, cause: string][] = [
  [/tool_(?:use|result)$|_call(?:_output)?$/, SERVER_TOOL],
  [/image/, "an image"],
  [/audio/, "audio"],
  [/video/, "a video"],
  [/document|file/, "a document"],
];

export function obstacleOf(type: string): string {
  return OBSTACLES.find(([pattern]) => pattern.test(type))?.[1] ?? `a block of type "${type}"`;
}

/** A message's content, which is text or a list of blocks. */
export function contentOf(written: Json | undefined, { fault, note }: Reading): Content {
  const content: Content = { text: null, calls: [], results: [] };
  if (written === null || written === undefined) return content;
  const texts: string[] = [];
  for (const block of Array.isArray(written) ? written : [written]) {
    if (typeof block === "string") {
      texts.push(block);
      continue;
    }
    if (!isObject(block)) return fault("has content that is neither text nor a list of blocks");
    const type = block.type ?? ("text" in block ? "text" : null);
    if (typeof type !== "string") return fault("has a block of content with no type");
    if (TEXT.test(type)) {
      const text = block.text ?? block.refusal;
      texts.push(typeof text === "string" ? text : fault("has a text block with no text"));
      if (isFilled(block.citations) || isFilled(block.annotations)) note("citations");
    } else if (THOUGHT.test(type)) note(REASONING);
    // Inspect gives the same type to a provider's own tools, and tells them apart by `tool_type`.
    else if (type === "tool_use" && !block.tool_type) content.calls.push(block);
    else if (type === "tool_result") content.results.push(block);
    else content.obstacle ??= obstacleOf(type);
  }
  if (texts.length > 1) note("the division of a message into blocks of text");
  return { ...content, text: texts.length > 0 ? texts.join("\n") : null };
}

export function isFilled(value: Json | undefined): boolean {
  if (typeof value === "object" && value !== null) return Object.keys(value).length > 0;
  return value !== undefined && value !== null && value !== "";
}
