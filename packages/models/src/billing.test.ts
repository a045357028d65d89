import { calcPrice } from "@pydantic/genai-prices";
import { expect, onTestFinished, test, vi } from "vitest";
import { completion, failureOf, openSession, scripted, setUp, vote, votes } from "./gateway.fixture";
import { localBudget, priceOf } from "./index";

const PRICE = { input: 1000, cachedInput: 100, output: 4000 };
const prices = { "local/any": PRICE, "openrouter/any": PRICE };
const usage = { prompt_tokens: 100, completion_tokens: 10 };
const costOf = ({ records, unused }) => [...records(), ...unused].reduce((sum, { costUsd }) => sum + costUsd, 0);
const roomy = () => localBudget({ capUsd: 1000, spentUsd: 0 });

test.each([
  ["plain tokens", { usage }, 0.14],
  ["the flex tier", { usage, service_tier: "flex" }, 0.07],
  ["another tier", { usage, service_tier: "default" }, 0.14],
  [
    "cache reads and writes",
    { usage: { ...usage, prompt_tokens_details: { cached_tokens: 50, cache_write_tokens: 40 } } },
    0.01 + 0.005 + 0.05 + 0.04,
  ],
  ["reasoning in the total alone", { usage: { ...usage, total_tokens: 600 } }, 2.1],
  ["reasoning counted apart", { usage: { ...usage, completion_tokens_details: { reasoning_tokens: 490 } } }, 2.1],
  ["reasoning within the output", { usage: { ...usage, completion_tokens_details: { reasoning_tokens: 8 } } }, 0.14],
  ["a cost in an unknown unit", { usage: { ...usage, cost: 77 } }, 0.14],
])("a reply is costed by what it reports: %s", async (_, more, usd) => {
  const { ask, journal } = await scripted([completion(undefined, more)], { prices });
  await ask(vote());
  expect(costOf(journal)).toBeCloseTo(usd, 9);
});

test.each([
  [{ cost: 0.5 }, 0.5],
  [{ cost: 0.01, is_byok: true, cost_details: { upstream_inference_cost: 0.2 } }, 0.21],
  [{ cost: 0.2, is_byok: false, cost_details: { upstream_inference_cost: 0.2 } }, 0.2],
])("OpenRouter's own charge stands: %j", async (more, usd) => {
  const { ask, journal } = await scripted([completion(undefined, { usage: { ...usage, ...more } })], { prices });
  await ask(vote(0, { model: "openrouter/any" }));
  expect(costOf(journal)).toBeCloseTo(usd, 9);
});

test.each([
  { choices: [] },
  { choices: [{ message: { content: "" }, finish_reason: "error" }] },
  { choices: [{ finish_reason: "stop" }] },
  { error: { code: 502, message: "Upstream failed." } },
])("%j is counted if it reports usage, and held as possibly billed if not", async (body) => {
  const budget = roomy();
  const answer = completion(undefined, { usage });
  const { ask, journal } = await scripted([{ body: { ...body, usage } }, answer, { body }, answer], { prices, budget });
  await ask(vote(0));
  expect([costOf(journal), budget.possibleUsd()]).toEqual([expect.closeTo(0.28, 9), 0]);
  await ask(vote(1));
  expect(costOf(journal)).toBeCloseTo(0.42, 9);
  expect(budget.possibleUsd()).toBeGreaterThan(0.4);
});

test.each([
  [{ status: 504, body: "<html>Gateway Time-out</html>" }, 0.14, true],
  [{ status: 524, body: "" }, 0.14, true],
  [{ status: 502, body: { error: { message: "Upstream failed." }, usage } }, 0.28, false],
])("the error %j is counted or held", async (error, usd, isHeld) => {
  const budget = roomy();
  const { ask, journal } = await scripted([error, completion(undefined, { usage })], { prices, budget });
  await ask(vote());
  expect([costOf(journal), budget.possibleUsd() > 0.4]).toEqual([expect.closeTo(usd, 9), isHeld]);
});

test("a long prompt is costed, and held, at the model's price for long prompts", async () => {
  const [model, tokens] = ["gemini/gemini-2.5-pro", 250_000];
  const listed = calcPrice({ input_tokens: tokens, output_tokens: 10 }, "gemini-2.5-pro", { providerId: "google" });
  expect(listed.total_price).toBeGreaterThan((1.5 * tokens * priceOf(model).input) / 1e6);
  const reply = completion(undefined, { usage: { ...usage, prompt_tokens: tokens } });
  const { ask, gateway, journal } = await scripted([reply]);
  await ask(vote(0, { model }));
  expect(costOf(journal)).toBeCloseTo(listed.total_price, 9);
  const tight = openSession(gateway, { budget: localBudget({ capUsd: listed.total_price, spentUsd: 0 }) });
  const messages = [{ role: "user", parts: ["x".repeat(tokens)] }];
  expect(await failureOf(tight.ask(vote(0, { model, messages })))).toMatchObject({ cause: "budget" });
});

test("an answer that reports no usage is costed by its length, and as much again is held", async () => {
  const budget = roomy();
  const { ask, journal } = await scripted([completion()], { prices, budget });
  await ask(vote());
  expect([costOf(journal), budget.possibleUsd()]).toEqual(Array(2).fill(expect.closeTo(0.026, 9)));
});

test("a request that was turned away holds nothing", async () => {
  const budget = roomy();
  const { askAll, standIn } = await setUp({ rateLimit: 0.2, serverError: 0.2 }, { prices, budget });
  await askAll(votes(20));
  expect([standIn.stats.faults > 0, budget.possibleUsd()]).toEqual([true, 0]);
});

test("a paid reply that can't be stored stays held", async () => {
  const budget = roomy();
  const journal = { find: () => undefined, write: () => Promise.reject(new Error("The disk is full.")) };
  const { ask } = await scripted([completion(undefined, { usage })], { prices, budget, journal });
  await failureOf(ask(vote()));
  expect(budget.possibleUsd()).toBeCloseTo(0.14, 9);
});

test("once a model has reasoned past its token cap, its calls reserve for that", async () => {
  const budget = localBudget({ capUsd: 100, spentUsd: 0 });
  const long = completion(undefined, { usage: { ...usage, completion_tokens: 2000 } });
  const { ask, journal } = await scripted([long], { prices, budget, concurrency: 32 });
  await ask(vote(99));
  await Promise.allSettled(votes(50).map(ask));
  expect(costOf(journal)).toBeCloseTo(12 * 8.1, 9);
});

test("a prompt that always breaks fails alone after a few tries, even with no other call to compare", async () => {
  const { ask, askAll, standIn } = await setUp({});
  await askAll(votes(50));
  standIn.onRequest = ({ response_format }) => {
    standIn.options.billedError = response_format ? 1 : 0;
  };
  const error = await failureOf(ask(vote(50)));
  expect([error.code, error.message]).toEqual([undefined, expect.stringMatching(/failed [4-9] times.*ended in error/)]);
  standIn.onRequest = undefined;
  standIn.options.billedError = 0;
  expect(await ask(vote(51))).toMatchObject({ valid: true });
});

test("a call that is only unlucky is not given up, where most replies break", async () => {
  const { askAll, journal, standIn } = await setUp({ billedError: 0.6 }, { prices, concurrency: 30 });
  expect((await askAll(votes(30))).every(({ valid }) => valid)).toBe(true);
  expect(journal.records().length + journal.unused.length).toBe(standIn.stats.answered);
});

test("when every reply breaks, the run pauses", async () => {
  const { ask } = await setUp({ billedError: 1 }, { env: { CETERIS_OUTAGE_SECONDS: "1" } });
  expect(await failureOf(ask(vote()))).toMatchObject({ cause: "outage" });
});

test("an overdue reply is shown, is awaited through a pause, and is given up at a resume", async () => {
  const { gateway, standIn } = await setUp({ billedSilence: 1 });
  const [budget, resumed] = [roomy(), new AbortController()];
  const { ask, line } = openSession(gateway, { prices, budget, resumed: resumed.signal });
  const ended = failureOf(ask(vote()));
  await vi.waitUntil(() => standIn.stats.answered > 0, 30_000);
  expect(line.activity()).toMatchObject({ inFlight: 1, overdue: 0 });
  vi.setSystemTime(Date.now() + 31_000);
  onTestFinished(() => void vi.useRealTimers());
  line.close();
  expect(line.activity()).toMatchObject({ inFlight: 1, overdue: 1 });
  resumed.abort();
  expect(await ended).toMatchObject({ code: "stopped" });
  // The request is dropped too, or the process could not end before its timeout.
  await gateway.close();
  expect(budget.possibleUsd()).toBeGreaterThan(0.4);
});
