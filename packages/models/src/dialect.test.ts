import { expect, test } from "vitest";
import { CutDetector } from "./cut-prompts";
import { completion, failureOf, openSession, scripted, setUp, vote } from "./gateway.fixture";

const formats = (requests) => requests.map(({ body }) => body.response_format?.type ?? "plain");

test("a refused format is stepped down from, once for each model, with the schema put last", async () => {
  const { ask, journal, requests } = await setUp({ refuseFormats: ["json_schema", "json_object"] });
  expect(await ask(vote())).toMatchObject({ valid: true });
  await ask(vote(1));
  await ask(vote(2, { model: "local/other" }));
  const down = ["json_schema", "json_object", "plain"];
  expect(formats(requests)).toEqual([...down, "plain", ...down]);
  const { parts } = journal.records()[0].messages.at(-1);
  expect(parts).toEqual(["Round 0.", "Vote.", expect.stringContaining(JSON.stringify(vote().schema("exact")))]);
  expect(requests[2].body.messages.at(-1).content).toBe(parts.join("\n"));
});

test("a journal made in one format answers a run in another", async () => {
  const plain = await setUp({ refuseFormats: ["json_schema"] });
  const answer = await plain.ask(vote());
  const strict = await setUp({}, { journal: plain.journal });
  expect(await strict.ask(vote())).toEqual(answer);
  expect(strict.requests).toEqual([]);
});

test("a refusal that names nothing steps down only a model that has never answered", async () => {
  const no = { status: 400, body: { detail: "Bad request" } };
  const fresh = await scripted([no, no, completion()]);
  await fresh.ask(vote());
  expect(formats(fresh.requests)).toEqual(["json_schema", "json_schema", "json_object"]);
  expect(fresh.requests.map(({ body }) => body.reasoning_effort)).toEqual(["none", undefined, "none"]);
  const proven = await scripted([completion(), no]);
  await proven.ask(vote());
  expect(await failureOf(proven.ask(vote(1)))).toMatchObject({ cause: "refused" });
  expect(formats(proven.requests)).toEqual(["json_schema", "json_schema"]);
});

test("a plainer format that did not help is not remembered", async () => {
  const no = { status: 404, body: "Nothing here" };
  const { ask, gateway, requests } = await scripted([...Array(6).fill(no), completion()]);
  expect((await failureOf(ask(vote()))).message).toMatch(/LOCAL_BASE_URL.*Nothing here/);
  await openSession(gateway).ask(vote());
  expect(formats(requests).at(-1)).toBe("json_schema");
});

test("a parameter that a 400 names is changed or dropped, and the journal says what temperature held", async () => {
  const { ask, journal, requests } = await setUp({ refuseParameters: ["temperature", "max_tokens"] });
  await ask(vote());
  expect(Object.keys(requests.at(-1).body).filter((name) => /max|temp(?!late)/.test(name))).toEqual([
    "max_completion_tokens",
  ]);
  expect(journal.records()[0].temperature).toBe(1);
});

test("no request goes without a cap on its tokens", async () => {
  const { ask, standIn } = await setUp({ refuseParameters: ["max_tokens", "max_completion_tokens"] });
  expect(await failureOf(ask(vote()))).toMatchObject({ cause: "refused" });
  expect(standIn.stats.answered).toBe(0);
});

test("a reasoning model is asked to reason as little as it will", async () => {
  const no = { status: 400, body: { error: { message: "Unsupported value", param: "reasoning_effort" } } };
  const { ask, requests } = await scripted([no, completion()]);
  await ask(vote(0, { model: "openai/gpt-5-mini" }));
  await ask(vote(1, { model: "openai/gpt-4o-mini" }));
  expect(requests.map(({ body }) => body.reasoning_effort)).toEqual(["none", "minimal", undefined]);
});

test("OpenAI gets the stable schema, and one cache key for a baseline and its replay", async () => {
  const { ask, gateway, requests } = await scripted([completion()]);
  await ask(vote(0, { model: "openai/gpt-4o-mini" }));
  await openSession(gateway, { branch: "replay 1" }).ask(vote(1, { model: "openai/gpt-4o-mini" }));
  const [baseline, replay] = requests.map(({ body }) => body);
  expect(baseline.response_format.json_schema.schema).toEqual(vote().schema("stable"));
  expect(baseline).toMatchObject({ max_completion_tokens: 100, prompt_cache_key: expect.stringMatching(/^\w{40}$/) });
  expect(replay.prompt_cache_key).toBe(baseline.prompt_cache_key);
});

test("OpenAI gets one name and cache key for questions that share a schema, and strict mode where it fits", async () => {
  const { ask, requests } = await scripted([completion()]);
  const model = "openai/gpt-4o-mini";
  await ask(vote(0, { model }));
  await ask(vote(1, { model, kind: "attack" }));
  await ask(vote(2, { model, schema: () => ({ ...vote().schema("stable"), required: [] }) }));
  const [first, second, optional] = requests.map(({ body }) => [body.response_format, body.prompt_cache_key]);
  expect(second).toEqual(first);
  expect([first[0].json_schema.strict, optional[0].json_schema.strict]).toEqual([true, false]);
  expect(optional[1]).not.toBe(first[1]);
});

test.each([
  ["deepseek/deepseek-flash", "json_object", { thinking: { type: "disabled" }, max_tokens: 100 }],
  ["openrouter/a/b", "json_schema", { model: "a/b", provider: { require_parameters: true, allow_fallbacks: false } }],
  ["anthropic/claude-haiku-4-5", "plain", { temperature: 1 }],
  ["gemini/gemini-2.5-flash", "json_schema", { temperature: 1.5, reasoning_effort: "none" }],
])("%s is asked in its own way, and never with a seed", async (model, format, parameters) => {
  const { ask, requests } = await setUp();
  expect(await ask(vote(0, { model, temperature: 1.5 }))).toMatchObject({ valid: true });
  expect(formats(requests)).toEqual([format]);
  expect(requests[0].body).toMatchObject(parameters);
  expect(requests[0].body).not.toHaveProperty("seed");
});

test("a prompt that Ollama cut pauses the run, and its answer is not kept", async () => {
  const { ask, journal } = await setUp({ contextTokens: 4096, cutSilently: true });
  const sized = (words) =>
    vote(words, { model: "ollama/m", messages: [{ role: "user", parts: ["word ".repeat(words)] }] });
  await ask(sized(3000));
  expect((await failureOf(ask(sized(4500)))).message).toMatch(/OLLAMA_CONTEXT_LENGTH/);
  expect(journal.records()).toHaveLength(1);
});

test("a round count of tokens shows a cut only when a much longer prompt gets it too", () => {
  const small = new CutDetector();
  expect([small.wasCut(17_000, 4096), small.wasCut(19_500, 4096)]).toEqual([false, true]);
  const large = new CutDetector();
  expect([large.wasCut(17_000, 4096), large.wasCut(20_000, 4800), large.wasCut(19_500, 4096)]).not.toContain(true);
  expect(new CutDetector().wasCut(20_000, 2500)).toBe(true);
});
