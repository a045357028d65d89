import type { Json } from "./form";
import type { Decision } from "./game";
import type { Move } from "./transcript";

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
