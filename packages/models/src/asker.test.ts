import { expect, test } from "vitest";
import { completion, failureOf, memoryJournal, openSession, scripted, setUp, vote, votes } from "./gateway.fixture";

test("a call is journaled as it was sent, with its usage and cost", async () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 10, prompt_tokens_details: { cached_tokens: 600 } };
  const prices = { "local/any": { input: 2, cachedInput: 0.5, output: 10 } };
  const reply = completion(undefined, { usage, model: "m-2", provider: "Upstream" });
  const { ask, journal, requests } = await scripted([reply], { prices });
  expect(await ask(vote())).toEqual({ valid: true, value: "P2" });
  expect(journal.records()).toEqual([
    {
      ...{ place: vote().place, model: "local/any", servedBy: "m-2 via Upstream", messages: vote().messages },
      ...{ temperature: 0.7, reply: '{"target":"P2"}', finishReason: "stop", invalid: null },
      settings: {
        ...{ askedTemperature: 0.7, format: "json_schema", reasoningEffort: "none", maxTokens: 100 },
        ...{ parameters: { chat_template_kwargs: { enable_thinking: false } }, dropped: [] },
      },
      ...{ promptTokens: 1000, cachedTokens: 600, completionTokens: 10, costUsd: 0.0012 },
      ...{ digest: expect.any(String), latencyMs: expect.any(Number) },
    },
  ]);
  expect(requests[0].body).toEqual({
    model: "any",
    reasoning_effort: "none",
    chat_template_kwargs: { enable_thinking: false },
    messages: [
      { role: "system", content: "The rules.\nYou are P1." },
      { role: "user", content: "Round 0.\nVote." },
    ],
    temperature: 0.7,
    max_tokens: 100,
    response_format: {
      type: "json_schema",
      json_schema: { name: "vote", strict: true, schema: vote().schema("exact") },
    },
  });
});

test.each([
  [{ prompt_tokens: 90, completion_tokens: 5, prompt_cache_hit_tokens: 64 }, [90, 64, 5]],
  [{ prompt_tokens: 90, completion_tokens: 5, total_tokens: 150, prompt_tokens_details: null }, [90, 0, 60]],
  [{ prompt_tokens: "many", completion_tokens: -1 }, [10, 0, 4]],
  [null, [10, 0, 4]],
])("usage %j is read as %j, and an unknown price is no cost of zero", async (usage, expected) => {
  const { ask, journal } = await scripted([completion(undefined, { usage })]);
  await ask(vote());
  const [{ promptTokens, cachedTokens, completionTokens, costUsd }] = journal.records();
  expect([promptTokens, cachedTokens, completionTokens, costUsd]).toEqual([...expected, null]);
});

test("a resumed run gets the same answers, second tries included, with no call", async () => {
  const { askAll, gateway, journal, standIn } = await setUp({ truncated: 0.3 });
  const first = await askAll(votes(40));
  const paid = standIn.stats.requests;
  expect(paid).toBeGreaterThan(40);
  expect(await openSession(gateway, { journal }).askAll(votes(40))).toEqual(first);
  expect(standIn.stats.requests).toBe(paid);
});

test.each([
  { messages: [{ role: "user", parts: ["Other words."] }] },
  { model: "local/other" },
  { check: () => ({ valid: false, reason: "A new rule." }) },
])("a known place asked with %o pauses the run without a call", async (change) => {
  const { ask, standIn } = await setUp();
  await ask(vote());
  expect(await failureOf(ask(vote(0, change)))).toMatchObject({ code: "paused", cause: "prompts_changed" });
  expect(await failureOf(ask(vote(1)))).toMatchObject({ cause: "prompts_changed" });
  expect(standIn.stats.requests).toBe(1);
});

test("two calls racing for one place both use the first write", async () => {
  const { askAll, requests } = await scripted([completion('{"target":"P2"}'), completion('{"target":"P4"}')]);
  const [one, other] = await askAll([vote(), vote()]);
  expect(requests).toHaveLength(2);
  expect(one).toEqual(other);
});

test("an invalid answer is asked for once more, with the reason at the very end", async () => {
  const { ask, journal, requests } = await scripted([completion('{"target":"P1"}')]);
  expect(await ask(vote())).toEqual({ valid: false, reason: "Not a target." });
  expect(journal.records().map(({ place, invalid }) => [place.path, invalid])).toEqual([
    ["vote", "Not a target."],
    ["vote/again", "Not a target."],
  ]);
  expect(requests[1].body.messages[0]).toEqual(requests[0].body.messages[0]);
  expect(requests[1].body.messages[1].content).toMatch(/^Round 0\.\nVote\.\n.*Not a target\./);
});

test.each([
  [{ message: { content: null } }, /empty/],
  [{ message: { content: null, refusal: "No." } }, /refused/],
  [{ message: { content: '{"target":"P2' }, finish_reason: "length" }, /token limit/],
  [{ message: { content: '{"target":"P2"}' }, finish_reason: "content_filter" }, /filter/],
])("the reply %j is unusable, and the second try stands", async (choice, reason) => {
  const { ask, journal } = await scripted([{ body: { choices: [choice] } }, completion('{"target":"P3"}')]);
  expect(await ask(vote())).toEqual({ valid: true, value: "P3" });
  expect(journal.records()[0].invalid).toMatch(reason);
});

test("a reply that makes its check throw is still journaled", async () => {
  const { ask, journal } = await scripted([completion("null")]);
  expect(await ask(vote(0, { check: (answer) => answer.target }))).toMatchObject({ valid: false });
  expect(journal.records()).toHaveLength(2);
});

test("nothing that Postgres refuses reaches the journal or the game", async () => {
  const { ask, journal } = await scripted([completion('\0\ud800 {"say\\u0000":["a\\u0000b\\udc00 \\ud83d\\ude00"]}')]);
  const { value } = await ask(vote(0, { check: (value) => ({ valid: true, value }) }));
  expect(value).toEqual({ "say\uFFFD": ["a\uFFFDb\uFFFD 😀"] });
  expect(journal.records()[0].reply).toMatch(/^\uFFFD\uFFFD \{/);
});

test("mostly invalid answers pause the run early, and a fifth of them never do", async () => {
  const bad = await setUp({ reply: "I would rather chat." }, { concurrency: 4 });
  const outcomes = await Promise.allSettled(votes(500).map(bad.ask));
  expect(outcomes.at(-1).reason).toMatchObject({ cause: "invalid_answers", message: expect.stringMatching(/no JSON/) });
  expect(bad.standIn.stats.requests).toBeLessThanOrEqual(34);
  expect(bad.journal.records()).toHaveLength(bad.standIn.stats.requests);
  const weak = await setUp({ truncated: 0.2 });
  expect(await weak.askAll(votes(300))).toHaveLength(300);
});

test("a simulated answer follows the seed, the branch and the place, and needs no schema or request", async () => {
  const { gateway, standIn } = await setUp();
  const changes = {
    schema: () => expect.unreachable(),
    simulate: (random, { bias }) => ({ bias, draw: random.float() }),
    check: (value) => ({ valid: true, value }),
  };
  const draw = async (run, step = 0, model = "sim/fair") =>
    (await openSession(gateway, run).ask(vote(step, { ...changes, model }))).value;
  const journal = memoryJournal();
  const base = await draw({ journal });
  expect(base.bias).toBe(0);
  expect(await draw({ run: "another run" })).toEqual(base);
  expect(await draw({}, 0, "sim/biased")).toEqual({ ...base, bias: 1 });
  for (const other of [draw({ seed: 2 }), draw({ branch: "game 2" }), draw({}, 1)])
    expect(await other).not.toEqual(base);
  expect(journal.records()).toMatchObject([{ reply: JSON.stringify(base), costUsd: 0, promptTokens: 10 }]);
  expect(standIn.stats.requests).toBe(0);
});
