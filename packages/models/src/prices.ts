import { calcPrice, type ModelPrice } from "@pydantic/genai-prices";
import { z } from "zod";
import { isFromHub, nameAtProvider, providerOf } from "./providers";
import { KNOWN_PROVIDERS } from "./quirks";
import { isSimulated } from "./simulated";
import type { Usage } from "./usage";

/** US$ per million tokens. Without `cachedInput`, cached tokens cost as much as fresh ones. */
export const priceSchema = z.strictObject({
  input: z.number().min(0).describe("The price of a million tokens of prompt."),
  cachedInput: z.number().min(0).optional().describe("The price of those that are read from a cache, if it differs."),
  cacheWrite: z
    .number()
    .min(0)
    .optional()
    .describe("The price of those that are written to a cache, if it is not 1.25 times the input's."),
  output: z.number().min(0).describe("The price of a million tokens of reply."),
});
export type Price = z.output<typeof priceSchema>;

const FREE: Price = { input: 0, output: 0 };
const CACHE_WRITE_MARKUP = 1.25;
const FLEX_SHARE = 0.5;
const DAY_MS = 86_400_000;
const PERIOD_MS = 1_800_000;

/** By model and day. Some providers charge by the time of day, so there is a price for each half hour, dearest first. */
const listings = new Map<string, { period: number; listed: ModelPrice }[]>();

/** Some models charge more for all of a call whose prompt is long. */
function priceIn(listed: ModelPrice, promptTokens: number): Price | null {
  const rates = [listed.input_mtok, listed.cache_read_mtok, listed.cache_write_mtok, listed.output_mtok];
  const [input, cachedInput, cacheWrite, output] = rates.map((rate) =>
    typeof rate === "object" ? (rate.tiers.findLast(({ start }) => promptTokens > start)?.price ?? rate.base) : rate,
  );
  if (input === undefined || output === undefined) return null;
  return {
    input,
    ...(cachedInput !== undefined && { cachedInput }),
    ...(cacheWrite !== undefined && { cacheWrite }),
    output,
  };
}

function listingsOn(day: number, model: string, providerId: string): { period: number; listed: ModelPrice }[] {
  const dearness = (listed: ModelPrice): number => (priceIn(listed, 0)?.input ?? 0) + (priceIn(listed, 0)?.output ?? 0);
  const periods =
    listings.get(`${day} ${model}`) ??
    Array.from({ length: DAY_MS / PERIOD_MS })
      .flatMap((_, period) => {
        const timestamp = new Date(day * DAY_MS + (period + 0.5) * PERIOD_MS);
        const listed = calcPrice({}, nameAtProvider(model), { providerId, timestamp })?.model_price;
        return listed ? { period, listed } : [];
      })
      .sort((a, b) => dearness(b.listed) - dearness(a.listed));
  listings.set(`${day} ${model}`, periods);
  return periods;
}

/** Null when unknown. Where the price varies through the day, it is the one at time `at`, or else the dearest. */
export function priceOf(
  model: string,
  overrides: Readonly<Record<string, Price>> = {},
  at?: number,
  promptTokens = 0,
): Price | null {
  if (Object.hasOwn(overrides, model)) return overrides[model] ?? null;
  if (isSimulated(model) || isFromHub(model)) return FREE;
  const providerId = KNOWN_PROVIDERS.get(providerOf(model))?.pricedAs;
  if (!providerId) return null;
  const found = listingsOn(Math.floor((at ?? Date.now()) / DAY_MS), model, providerId).find(
    ({ period }) => at === undefined || period === Math.floor((at % DAY_MS) / PERIOD_MS),
  );
  return found ? (priceIn(found.listed, promptTokens) ?? (model.endsWith(":free") ? FREE : null)) : null;
}

const writeRate = ({ input, cacheWrite }: Price): number => cacheWrite ?? CACHE_WRITE_MARKUP * input;

/** The most that a token of a prompt can cost. */
export function dearestInput(price: Price): number {
  return Math.max(price.input, price.cachedInput ?? 0, writeRate(price));
}

/** In US$. */
export function costOf(price: Price, usage: Usage): number {
  const { promptTokens, cachedTokens, cacheWriteTokens = 0, completionTokens, tier } = usage;
  const cached = Math.min(cachedTokens, promptTokens);
  const written = Math.min(cacheWriteTokens, promptTokens - cached);
  const fresh = promptTokens - cached - written;
  const prompt = fresh * price.input + cached * (price.cachedInput ?? price.input) + written * writeRate(price);
  return ((tier === "flex" ? FLEX_SHARE : 1) * (prompt + completionTokens * price.output)) / 1e6;
}
