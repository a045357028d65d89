import { type Price, providerOf } from "@ceteris/models";

/** What a model's provider does with the start of a prompt that it has seen before. */
export interface Caching {
  /** It caches no shorter prefix, in tokens. */
  leastTokens: number;
  /** Whether it charges more for tokens that it writes to the cache. */
  billsWrites: boolean;
  /** Whether the prefix starts with the answer's schema. DeepSeek is given it at the end of the prompt. */
  startsWithSchema: boolean;
}

/** The first that matches holds. Where a family's models differ, it is the strictest. Null where nothing is cached. */
const LEAST_TOKENS: readonly [models: RegExp, tokens: number | null][] = [
  [/^(openai|openrouter\/openai)\//, 1024],
  [/^(deepseek|openrouter\/deepseek)\//, 64],
  [/^anthropic\/claude-(.*haiku|opus-4)/, 4096],
  [/^anthropic\//, 1024],
  [/^gemini\//, 4096],
  // Its other upstreams cache only on request, or not at all.
  [/^openrouter\//, null],
];

/** Null where a cache saves nothing. A server that we don't know is taken to have one if the study prices it. */
export function cachingOf(model: string, price: Price | null): Caching | null {
  const [, leastTokens = 0] = LEAST_TOKENS.find(([models]) => models.test(model)) ?? [];
  const provider = providerOf(model);
  const billsWrites = provider === "anthropic" || price?.cacheWrite !== undefined;
  // No breakpoints are marked through OpenRouter, and a model that bills for writes needs them.
  if (leastTokens === null || price?.cachedInput === undefined || (provider === "openrouter" && billsWrites))
    return null;
  return { leastTokens, billsWrites, startsWithSchema: provider !== "deepseek" };
}

type Lines = Map<string, Lines>;

/** The prompts that were sent, as a tree of their lines. */
export class SentPrompts {
  private readonly root: Lines = new Map();

  /** Adds a prompt, and gives how many of its first lines an earlier one began with. */
  add(lines: readonly string[]): number {
    let [node, shared] = [this.root, 0];
    for (const line of lines) {
      if (node.has(line)) shared += 1;
      else node.set(line, new Map());
      node = node.get(line) as Lines;
    }
    return shared;
  }
}
