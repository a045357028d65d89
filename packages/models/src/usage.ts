import { z } from "zod";

// A paid reply is counted even when some of its counts are malformed.
const count = z.int32().nonnegative().optional().catch(undefined);
const usd = z.number().nonnegative().optional().catch(undefined);

const bodySchema = z.object({
  service_tier: z.unknown().optional(),
  usage: z.object({
    prompt_tokens: count,
    completion_tokens: count,
    total_tokens: count,
    prompt_cache_hit_tokens: count,
    prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).optional().catch(undefined),
    completion_tokens_details: z.object({ reasoning_tokens: count }).optional().catch(undefined),
    cost: usd,
    is_byok: z.unknown().optional(),
    cost_details: z.object({ upstream_inference_cost: usd }).optional().catch(undefined),
  }),
});

type Counts = Pick<Usage, "promptTokens" | "completionTokens">;

/** Whether a reply says that anything was used. */
export function reportsUsage(body: unknown): boolean {
  const { promptTokens, completionTokens, chargedUsd } = usageIn(body, { promptTokens: 0, completionTokens: 0 });
  return promptTokens + completionTokens + (chargedUsd ?? 0) > 0;
}

/** What a reply says that it used, with `guess` for the counts that it lacks. */
export function usageIn(body: unknown, guess: Counts): Usage {
  const { data } = bodySchema.safeParse(body);
  if (!data) return { ...guess, cachedTokens: 0 };
  const { prompt_tokens: prompt, completion_tokens: completion, total_tokens: total, cost, ...more } = data.usage;
  const promptTokens = prompt || (total ? Math.max(0, total - (completion ?? 0)) : guess.promptTokens);
  const cachedTokens = more.prompt_tokens_details?.cached_tokens || more.prompt_cache_hit_tokens || 0;
  const cacheWriteTokens = more.prompt_tokens_details?.cache_write_tokens;
  const written = completion ?? guess.completionTokens;
  // Some providers bill reasoning as output, yet count it only apart or in the total.
  const reasoning = more.completion_tokens_details?.reasoning_tokens ?? 0;
  const output = reasoning > written ? reasoning + written : written;
  // With the user's own key for the upstream, `cost` is only the router's fee.
  const upstream = more.is_byok === true ? (more.cost_details?.upstream_inference_cost ?? 0) : 0;
  return {
    promptTokens,
    cachedTokens: Math.min(cachedTokens, promptTokens),
    completionTokens: Math.max(output, prompt && total ? total - prompt : 0),
    ...(cacheWriteTokens ? { cacheWriteTokens } : {}),
    ...(data.service_tier === "flex" && { tier: "flex" }),
    ...(cost !== undefined && { chargedUsd: cost + upstream }),
  };
}

export interface Usage {
  /** Cached ones included. */
  promptTokens: number;
  cachedTokens: number;
  completionTokens: number;
  /** Those of the prompt that were written to the cache. */
  cacheWriteTokens?: number;
  /** The tier that served the call, whichever was asked for. */
  tier?: "flex";
  /** What the reply says that it cost. */
  chargedUsd?: number;
}
