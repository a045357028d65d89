import type { NextMessage } from "@ceteris/models";
import { type Json, record } from "./form";
import type { Decision } from "./game";
import type { Move } from "./transcript-schema";

function cut(text: string, maxWords: number | undefined): string {
  const words = text.split(/\s+/);
  return maxWords !== undefined && words.length > maxWords ? words.slice(0, maxWords).join(" ") : text;
}

/** The move that a checked answer makes, for any decision but speech with predicates. */
export function moveOf({ speech }: Decision, answer: Json): Move {
  if (!speech) return { type: "answer", answer };
  const { message, ...rest } = answer as Record<string, Json>;
  const natural = cut(typeof message === "string" ? message : "", speech.maxWords);
  return {
    type: "speech",
    utterances: natural ? [{ predicate: null, natural, delivered: natural }] : [],
    ...(Object.keys(rest).length > 0 && { answer: rest }),
  };
}

/** A conversation's next message. `tools` holds its calls of tools, as JSON. */
export const REPLY_FORM = record({
  message: { type: "text", optional: true },
  tools: { type: "text", optional: true },
  cutOff: { type: "boolean" },
});

export function replyMove({ text, toolCalls = [], cutOff = false }: Partial<NextMessage>): Move {
  return {
    type: "speech",
    utterances: text?.trim() ? [{ predicate: null, natural: text, delivered: text }] : [],
    answer: { tools: toolCalls.length > 0 ? JSON.stringify(toolCalls) : "", cutOff },
  };
}

/** The inverse of `replyMove`, in the words that were delivered. Null for a move made by default. */
export function replyIn(move: Move | undefined): NextMessage | null {
  if (move?.type !== "speech") return null;
  const { tools, cutOff } = move.answer ?? {};
  return {
    text: move.utterances[0]?.delivered ?? "",
    toolCalls: JSON.parse(String(tools || "[]")),
    cutOff: cutOff === true,
  };
}
