import { hash } from "node:crypto";

export const CHARACTERS_PER_TOKEN = 4;
const BLOCK_TOKENS = 64;
const BLOCK_CHARACTERS = BLOCK_TOKENS * CHARACTERS_PER_TOKEN;

/** A provider's prompt cache, at its best: it forgets nothing, and serves a prefix as soon as it has been sent. */
export class PrefixCache {
  private readonly prefixes = new Set<string>();

  /** Returns the leading tokens, in whole blocks, that an earlier prompt shared. */
  admit(prompt: string): number {
    let prefix = "";
    let tokens = 0;
    for (let end = BLOCK_CHARACTERS; end <= prompt.length; end += BLOCK_CHARACTERS) {
      prefix = hash("md5", prefix + prompt.slice(end - BLOCK_CHARACTERS, end), "base64");
      if (this.prefixes.has(prefix)) tokens += BLOCK_TOKENS;
      this.prefixes.add(prefix);
    }
    return tokens;
  }
}
