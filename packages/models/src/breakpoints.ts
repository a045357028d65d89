// Some caches end only at the end of a marked block, so a message that grows must be sent as blocks that stay the same.
import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Message, Prompt } from "./call";
import { toChatMessage } from "./messages";
import { nameAtProvider, providerOf } from "./providers";
import { KNOWN_PROVIDERS } from "./quirks";

export interface TextBlock {
  type: "text";
  text: string;
  [mark: string]: unknown;
}

export interface WireMessage {
  role: string;
  content: string | TextBlock[] | null;
  [field: string]: unknown;
}

/** OpenAI writes at a request's latest four marks, and Anthropic takes no more than four. */
const MARKS_WRITTEN = 4;
/** OpenAI reads at this many of a request's latest marks. */
const MARKS_READ = 80;
/** Far more than are sent in the few minutes for which a provider keeps a prefix. */
const REMEMBERED = { maxSize: 200_000, sizeCalculation: (): number => 1 };

export function marksCache(model: string): boolean {
  return KNOWN_PROVIDERS.get(providerOf(model))?.marksCache?.test(nameAtProvider(model)) ?? false;
}

/** A blank line stays with the next one, since no block may be blank. Joined, the lines are the text. */
function linesOf(text: string): string[] {
  return text.match(/\s*\S[^\n]*(?:\s*$|\n)/g) ?? [text];
}

/**
 * The messages with a block for each of the user's lines, and those blocks that a later prompt may begin with: all
 * before the question, which is the last part of what was `asked`.
 */
export function inBlocks(
  sent: readonly WireMessage[],
  asked: readonly Message[],
): { messages: WireMessage[]; lasting: TextBlock[] } {
  const beforeQuestion = (asked.at(-1)?.parts ?? []).slice(0, -1).reduce((sum, part) => sum + part.length + 1, 0);
  const lasting: TextBlock[] = [];
  const messages = sent.map((message, index): WireMessage => {
    const { role, content } = message;
    if (typeof content !== "string" || content.trim() === "") return message;
    let end = 0;
    const blocks = (role === "user" ? linesOf(content) : [content]).map((text): TextBlock => {
      const block: TextBlock = { type: "text", text };
      end += text.length;
      if (index < sent.length - 1 || end <= beforeQuestion) lasting.push(block);
      return block;
    });
    return { ...message, content: blocks };
  });
  return { messages, lasting };
}

/** The messages in blocks, with `mark` on the lasting blocks whose indices are given. */
export function withMarks(
  sent: readonly WireMessage[],
  asked: readonly Message[],
  indices: readonly number[],
  mark: object,
): WireMessage[] {
  const { messages, lasting } = inBlocks(sent, asked);
  for (const index of indices) Object.assign(lasting[index] ?? {}, mark);
  return messages;
}

export interface Marks {
  /** Of lasting blocks. */
  indices: number[];
  /** To call once the request is answered, since only then can others read what it wrote. */
  onCached(): void;
}

/** Chooses where to mark a prompt, from the prompts that this process has sent to one provider. */
export class CacheMarker {
  /**
   * For each prefix, the hash of the longer one that followed it, or `true` once two have. Where prompts have parted,
   * as a replay leaves its baseline, others will part too.
   */
  private readonly followers = new LRUCache<string, string | true>(REMEMBERED);
  /** The prefixes that were written, each with its schema, which providers take as the start of the prefix. */
  private readonly cached = new LRUCache<string, true>(REMEMBERED);

  /** With `messagesApi`, the mark that is read at counts among the four. */
  marksFor({ messages, model, tools, schema }: Prompt, messagesApi: boolean): Marks {
    let key = JSON.stringify([model, tools]);
    const keys = inBlocks(messages.map(toChatMessage), messages).lasting.map(({ text }) => {
      const longer = hash("sha1", key + text, "base64");
      this.followers.set(key, (this.followers.get(key) ?? longer) === longer ? longer : true);
      key = longer;
      return key;
    });
    const format = hash("sha1", JSON.stringify(schema("stable")), "base64");
    const [read, end] = [keys.findLastIndex((each) => this.cached.get(format + each)), keys.length - 1];
    const forks = keys.flatMap((each, index) => (index > read && this.followers.get(each) === true ? index : []));
    // More marks cost nothing, so those left over are spread over the new lines, where a replay may yet begin.
    const spread = [3, 2, 1].map((quarters) => read + Math.ceil(((end - read) * quarters) / 4));
    const wanted = new Set([end, ...(messagesApi ? [read] : []), ...forks.slice(-2), ...spread]);
    const written = [...wanted].filter((index) => index >= 0).slice(0, MARKS_WRITTEN);
    // OpenAI reads only at marks, and another process may have written what this one has not.
    const earlier = messagesApi ? [] : [...keys.keys()].slice(0, read + 1).slice(MARKS_WRITTEN + 1 - MARKS_READ);
    return {
      indices: [...(messagesApi ? [] : [0]), ...earlier, ...written],
      onCached: (): void => written.forEach((index) => void this.cached.set(format + keys[index], true)),
    };
  }
}
