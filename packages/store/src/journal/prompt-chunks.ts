import { hash } from "node:crypto";
import type { Message } from "@ceteris/models";
import { LRUCache } from "lru-cache";
import type { Query } from "../database/connections";
import { decodeText, encodeText } from "./exact-text";

/** The `prompt` column: each message's parts are ids of chunks. */
export type StoredPrompt = Message[];

export interface PromptChunk {
  id: string;
  text: string;
  /** The last run with a stored call that uses it. Per run, since a deleted run may take its chunks along. */
  storedFor: string | null;
}

/** Finds a text's chunk, remembering the most recently used. */
export function chunkCache(): (text: string) => PromptChunk {
  const known = new LRUCache<string, PromptChunk>({
    max: 100_000,
    maxSize: 16_000_000,
    sizeCalculation: (chunk: PromptChunk): number => chunk.text.length + 1,
  });
  return (part: string): PromptChunk => {
    let chunk = known.get(part);
    if (!chunk) {
      const text = encodeText(part);
      // 72 bits: among ten million chunks, two share an id with a chance of one in a hundred million.
      chunk = { id: hash("sha256", text, "base64url").slice(0, 12), text, storedFor: null };
      known.set(part, chunk);
    }
    return chunk;
  };
}

/** Loads the chunks of these prompts, and returns the function that rebuilds any of them. */
export async function loadPrompts(
  query: Query,
  prompts: readonly StoredPrompt[],
): Promise<(prompt: StoredPrompt) => Message[]> {
  const ids = new Set(prompts.flatMap((prompt) => prompt.flatMap((message) => message.parts)));
  const rows = await query<{ id: string; text: string }>("SELECT id, text FROM passages WHERE id = ANY($1)", [
    [...ids],
  ]);
  const texts = new Map(rows.map(({ id, text }) => [id, decodeText(text)]));
  const textOf = (id: string): string => {
    const text = texts.get(id);
    if (text === undefined) throw new Error(`The chunk ${id} of a stored prompt is missing.`);
    return text;
  };
  return (prompt: StoredPrompt): Message[] =>
    prompt.map((message) => ({ ...message, parts: message.parts.map(textOf) }));
}
