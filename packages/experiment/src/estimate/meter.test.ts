import { priceOf } from "@ceteris/models";
import { expect, test } from "vitest";
import { checkStudy } from "../design/check";
import { estimateStudy } from "./estimate";
import { Meter } from "./meter";

const OWN = { "lab/plain": { input: 1, output: 0 }, "lab/caches": { input: 1, cachedInput: 0, output: 0 } };

/** The low and the high cost of a prompt, as multiples of its plain price, after one that shared its first `share`. */
function costsOf(model, tokens, share, { asked = {}, earlier = {} } = {}) {
  const meter = new Meter({ models: { player: model }, scene: {}, prices: OWN, games: 1, concurrency: 1 });
  const prompt = (end) => {
    const parts = ["x".repeat(4 * share * tokens - 1), end.repeat(4 * (tokens - share * tokens) - 1)];
    return { model, messages: [{ role: "user", parts }], mode: "reply", maxTokens: 0, ...asked };
  };
  meter.count({ ...prompt("a"), ...earlier }, "", 0);
  meter.count(prompt("b"), "");
  const { low, high } = meter.estimate([], "one").costUsd;
  return [low, high].map((usd) => Number(((1e6 * usd) / tokens / priceOf(model, OWN).input).toFixed(4)));
}

test.each([
  ["openai/gpt-4o-mini", 1000, 0.85, [1, 1]],
  ["openai/gpt-4o-mini", 2000, 0.85, [0.575, 1]],
  ["openai/gpt-4o-mini", 2000, 0.5, [1, 1]],
  ["openai/gpt-5.6", 2000, 0.85, [0.2725, 1.25]],
  ["openai/gpt-5.6", 2000, 0.25, [1.25, 1.25]],
  ["anthropic/claude-haiku-4-5", 2000, 0.85, [1, 1]],
  ["anthropic/claude-haiku-4-5", 5000, 0.85, [0.2725, 1.25]],
  ["openrouter/anthropic/claude-haiku-4.5", 5000, 0.85, [1, 1]],
  ["lab/plain", 5000, 0.85, [1, 1]],
  ["lab/caches", 100, 0.85, [0.15, 1]],
  ["lab/caches", 100, 0.25, [0.75, 1]],
])(
  "an estimate for %s assumes only the cache of a prompt of %i tokens that shares %d",
  (model, tokens, share, costs) => {
    expect(costsOf(model, tokens, share)).toEqual(costs);
  },
);

test("a schema is billed with the prompt, and a prompt with another schema finds nothing cached", () => {
  const withSchema = (title) => ({ mode: undefined, schema: () => ({ title: title.repeat(4000) }) });
  const after = (title) =>
    costsOf("openai/gpt-4o-mini", 2000, 0.5, { asked: withSchema("a"), earlier: withSchema(title) });
  expect(after("a")).toEqual([expect.closeTo(1, 1), expect.closeTo(1.5, 1)]);
  expect(after("b")).toEqual([expect.closeTo(1.5, 1), expect.closeTo(1.5, 1)]);
});

const estimateWith = (player) =>
  estimateStudy(
    checkStudy({
      ...{ name: "priced", games: 1, options: { maxDays: 1 }, arms: [{ name: "frank", prefix: "Frankly, " }] },
      ...{ models: { player }, prices: { "lab/m": { input: 1, output: 2 } } },
    }),
  );

test("a model with settings is priced as its model, on its tier and with its reasoning", async () => {
  const { calls, costUsd } = await estimateWith("lab/m");
  const costWith = async (settings) => (await estimateWith({ model: "lab/m", as: "own", ...settings })).costUsd;
  expect(await costWith({})).toEqual(costUsd);
  expect((await costWith({ tier: "flex" })).high).toBeCloseTo(costUsd.high / 2, 9);
  const [low, high, capped] = await Promise.all(
    [{ reasoning: "low" }, { reasoning: "high" }, { reasoning: "high", maxTokens: 2048 }].map(costWith),
  );
  expect(low.high - costUsd.high).toBeGreaterThan((0.99 * calls * 4096 * 2) / 1e6);
  expect(low.low).toBeGreaterThan(costUsd.low);
  expect([high, capped].map((cost) => (cost.high - costUsd.high) / (low.high - costUsd.high))).toEqual([
    expect.closeTo(4, 6),
    expect.closeTo(0.5, 6),
  ]);
  expect((await estimateWith({ model: "sim/fair", as: "own" })).costUsd).toEqual({ low: 0, high: 0 });
});
