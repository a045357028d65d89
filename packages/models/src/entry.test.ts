import { expect, test } from "vitest";
import { completion, failureOf, openSession, scripted, setUp, vote, votes } from "./gateway.fixture";
import { entrySchema, localBudget, readingQuestion } from "./index";

const no = (message, status = 400) => ({ status, body: { error: { message } } });
const entry = (settings) => ({ entries: [{ as: "own", reasoning: "off", ...settings }] });
const own = (step = 0) => vote(step, { model: "own" });
const bodies = (requests) => requests.map(({ body }) => body);

test("an entry's settings are sent, and its calls are stored under its name", async () => {
  const settings = { reasoning: "high", temperature: 1, maxTokens: 4000, tier: "flex", params: { top_p: 0.9 } };
  const { ask, journal, requests } = await scripted([completion()], entry({ model: "openai/gpt-5.2", ...settings }));
  await ask(own());
  await ask(vote(1, { model: "openai/gpt-5.2" }));
  const parameters = { service_tier: "flex", top_p: 0.9 };
  expect(bodies(requests)).toMatchObject([
    { model: "gpt-5.2", reasoning_effort: "high", temperature: 1, max_completion_tokens: 4000, ...parameters },
    { model: "gpt-5.2", reasoning_effort: "none", temperature: 0.7, max_completion_tokens: 100 },
  ]);
  expect(journal.records()).toMatchObject([
    { model: "own", settings: { reasoningEffort: "high", maxTokens: 4000, parameters } },
    { model: "openai/gpt-5.2", settings: { parameters: null } },
  ]);
});

test("a reading keeps its own temperature and its one token", async () => {
  const { ask, requests } = await setUp({}, entry({ model: "local/any", temperature: 0.2, maxTokens: 500 }));
  await ask(readingQuestion(["Yes", "No"], own(), () => [1, 0]));
  expect(requests[0].body).toMatchObject({ model: "any", temperature: 1, max_tokens: 1 });
});

test.each(["model", "messages", "max_tokens", "max_completion_tokens", "n", "stream"])(
  "params can't set %s",
  (name) => {
    const { error } = entrySchema.safeParse({ model: "a/b", params: { top_p: 1, [name]: 2 } });
    expect(error.issues).toMatchObject([{ path: ["params", name] }]);
  },
);

test.each([
  [{ reasoning: "high" }, "Unsupported reasoning_effort", { reasoning_effort: "high" }],
  [{ reasoning: "high" }, "Bad request", { reasoning_effort: "high" }],
  [{ tier: "flex" }, "Invalid service_tier", { service_tier: "flex" }],
  [{ params: { top_k: 5 } }, "Unknown parameter top_k", { top_k: 5 }],
])("%j is never given up at %j", async (settings, refusal, sent) => {
  const { ask, requests } = await scripted([no(refusal)], entry({ model: "local/any", ...settings }));
  const error = await failureOf(ask(own()));
  expect(error).toMatchObject({ code: "paused", message: expect.not.stringContaining("midway") });
  for (const body of bodies(requests)) expect(body).toMatchObject(sent);
});

test.each([
  ["local/qwen3", { reasoning_effort: "none", chat_template_kwargs: { enable_thinking: false } }],
  ["ollama/qwen3", { reasoning_effort: "none" }],
  ["deepseek/flash", { thinking: { type: "disabled" } }],
  ["openrouter/qwen/qwen3", { reasoning: { effort: "none" } }],
])("%s is told not to reason", async (model, sent) => {
  const { ask, requests } = await setUp();
  await ask(vote(0, { model }));
  expect(bodies(requests)).toMatchObject([{ ...sent, max_tokens: 100 }]);
});

test("a server that knows neither switch is called without them, and nothing is said to be lost", async () => {
  const { ask, journal } = await setUp({ refuseParameters: ["reasoning_effort", "chat_template_kwargs"] });
  await ask(vote());
  expect(journal.records()[0].settings).toMatchObject({
    ...{ format: "json_schema", reasoningEffort: null },
    ...{ parameters: null, dropped: [] },
  });
});

test("a model that thinks all the same is asked again with room, and the first reply is counted", async () => {
  const usage = { prompt_tokens: 20, completion_tokens: 100 };
  const message = { content: "", reasoning_content: "Let me see." };
  const cut = { body: { choices: [{ message, finish_reason: "length" }], usage } };
  const { ask, journal, requests } = await scripted([cut, completion()]);
  expect(await ask(vote())).toEqual({ valid: true, value: "P2" });
  await ask(vote(1));
  expect(bodies(requests).map(({ max_tokens }) => max_tokens)).toEqual([100, 8292, 8292]);
  expect(journal.records().map(({ invalid }) => invalid)).toEqual([null, null]);
  expect(journal.unused).toMatchObject([{ completionTokens: 100 }]);
});

test("room for reasoning is reserved before it is sent", async () => {
  const run = { prices: { "openai/o3": { input: 0, output: 1 } }, budget: localBudget({ capUsd: 0.001, spentUsd: 0 }) };
  const { ask, requests } = await scripted([no("Unsupported reasoning_effort"), completion()], run);
  expect(await failureOf(ask(vote(0, { model: "openai/o3" })))).toMatchObject({ cause: "budget" });
  expect(bodies(requests)).toMatchObject([{ max_completion_tokens: 100 }]);
});

test("without a system role, the rules open the user's message, and a run keeps to the way it began", async () => {
  const { ask, journal, requests } = await scripted([no("System role not supported"), completion()]);
  await ask(vote());
  expect(requests[1].body.messages).toEqual([{ role: "user", content: "The rules.\nYou are P1.\nRound 0.\nVote." }]);
  expect(journal.records()[0].settings).toMatchObject({ format: "json_schema", dropped: ["system_role"] });
  const begun = await scripted([completion(), no("System role not supported"), completion()]);
  await begun.ask(vote());
  expect((await failureOf(begun.ask(vote(1)))).message).toContain("now refuses a system message");
});

test("one answer that Groq turns down changes no format", async () => {
  const error = { message: "Generated JSON does not match the expected schema.", code: "json_validate_failed" };
  const { askAll, requests } = await scripted([{ status: 400, body: { error } }, completion()], { concurrency: 1 });
  expect(await askAll(votes(2))).toMatchObject([{ valid: true }, { valid: true }]);
  expect(bodies(requests).map(({ response_format }) => response_format.type)).toEqual(Array(3).fill("json_schema"));
});

test("OpenRouter's first upstream is kept, and an answer from another is not used", async () => {
  const from = (provider) => completion(undefined, { model: "a/b", provider });
  const { askAll, journal, requests } = await scripted([from("One"), from("Two"), from("One")]);
  await askAll(votes(2, { model: "openrouter/a/b" }));
  expect(requests[2].body.provider).toEqual({ require_parameters: true, allow_fallbacks: false, order: ["One"] });
  expect(journal.records().map(({ servedBy }) => servedBy)).toEqual(["a/b via One", "a/b via One"]);
  expect(journal.unused).toHaveLength(1);
});

test("when OpenRouter refuses a temperature without naming it, nothing else is given up", async () => {
  const none = no("No endpoints found that can handle the requested parameters.", 404);
  const { gateway, requests } = await scripted([none, none, completion()]);
  await openSession(gateway).ask(vote(0, { model: "openrouter/a/b" }));
  expect(requests[2].body).toMatchObject({ reasoning: { effort: "none" }, response_format: { type: "json_schema" } });
  expect(requests[2].body).not.toHaveProperty("temperature");
});

test("a test of the connection says what a model takes", async () => {
  const { gateway, standIn } = await setUp({
    onlyDefaultTemperature: true,
    refuseFormats: ["json_schema"],
    logprobs: true,
  });
  const takes = { format: "json_object", temperature: false, systemRole: true, thinks: false, logprobs: true };
  expect(await gateway.testConnection("local", "any")).toMatchObject({ ok: true, takes });
  expect(standIn.stats.answered).toBe(2);
});
