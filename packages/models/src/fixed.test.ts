import { expect, test } from "vitest";
import { completion, failureOf, gatewayAt, openSession, scripted, setUp, vote, votes } from "./gateway.fixture";

/** What the database does for the processes of one run. */
function sharedStore() {
  const models = new Map();
  return {
    load: async () => new Map(models),
    async add(model, used) {
      const known = models.get(model) ?? {};
      if (Object.keys(used).every((name) => !(name in known) || known[name] === used[name]))
        models.set(model, { ...known, ...used });
      return models.get(model);
    },
  };
}

const no = (message) => ({ status: 400, body: { error: { message } } });

test.each([
  ["anthropic/claude-haiku-4-5", {}, 1, { askedTemperature: 1.5, format: "plain", dropped: [] }],
  ["local/any", { onlyDefaultTemperature: true }, 1, { askedTemperature: 1.5, dropped: ["temperature"] }],
  ["openai/gpt-5-mini", { refuseParameters: ["prompt_cache_key"] }, 1.5, { reasoningEffort: "none", dropped: [] }],
  ["deepseek/flash", {}, 1.5, { format: "json_object", parameters: { thinking: { type: "disabled" } } }],
  ["deepseek/flash", { refuseParameters: ["thinking"] }, 1.5, { parameters: null, dropped: ["thinking"] }],
])("a call to %s under %j is stored with what was sent", async (model, options, temperature, settings) => {
  const { ask, journal } = await setUp(options);
  await ask(vote(0, { model, temperature: 1.5 }));
  expect(journal.records()).toMatchObject([{ temperature, settings: { maxTokens: 100, ...settings } }]);
});

test.each([
  ["local/any", "'temperature' is not supported", "temperature 0.7"],
  ["local/any", "No response_format of json_schema", "the answer format json_schema"],
  ["openai/gpt-5-mini", "Unsupported reasoning_effort", 'the reasoning effort "none"'],
  ["deepseek/flash", "Unknown parameter thinking", "the parameter thinking"],
])("%s saying %j after an answer pauses the run", async (model, refusal, setting) => {
  const { ask, requests } = await scripted([completion(), no(refusal), completion()]);
  await ask(vote(0, { model }));
  const error = await failureOf(ask(vote(1, { model })));
  expect(error).toMatchObject({ code: "paused", cause: "refused" });
  expect(error.message).toContain(`now refuses ${setting} for ${model}`);
  expect(error.message).toMatch(/Resume once it is accepted again.*another name/);
  expect(requests).toHaveLength(2);
});

test("the token cap's name and the cache key can still change", async () => {
  const { ask, standIn } = await setUp();
  await ask(vote(0, { model: "openai/gpt-4o" }));
  standIn.options.refuseParameters = ["max_completion_tokens", "prompt_cache_key"];
  expect(await ask(vote(1, { model: "openai/gpt-4o" }))).toMatchObject({ valid: true });
});

test("what another run teaches the process changes nothing in a run that has begun", async () => {
  const { ask, gateway, standIn, requests } = await setUp();
  await ask(vote(0, { temperature: 0 }));
  Object.assign(standIn.options, { onlyDefaultTemperature: true, refuseFormats: ["json_schema"] });
  await openSession(gateway).ask(vote());
  Object.assign(standIn.options, { onlyDefaultTemperature: false, refuseFormats: [] });
  await ask(vote(1, { temperature: 0 }));
  await ask(vote(2));
  expect(requests.slice(-2).map(({ body }) => [body.temperature, body.response_format.type])).toEqual([
    [0, "json_schema"],
    [0.7, "json_schema"],
  ]);
});

test("a new process keeps to what was given up, though the provider would take it now", async () => {
  const fixed = sharedStore();
  await (await setUp({ onlyDefaultTemperature: true, refuseFormats: ["json_schema"] }, { fixed })).ask(vote());
  const { askAll, requests } = await setUp({}, { fixed });
  await askAll([vote(1), vote(2, { temperature: 0 })]);
  expect(requests.map(({ body }) => [body.temperature, body.response_format.type])).toEqual([
    [undefined, "json_object"],
    [undefined, "json_object"],
  ]);
});

test.each([0, 1, 2])("a start with many kinds of call in flight settles on one set (order %i)", async (shift) => {
  const options = { onlyDefaultTemperature: true, refuseFormats: ["json_schema"], latencyMs: 5 };
  const { askAll, journal, standIn } = await setUp(options, { concurrency: 16 });
  const text = { mode: "text", temperature: 1, check: (value) => ({ valid: true, value }) };
  const kinds = [text, { temperature: 1 }, { temperature: 0 }];
  await askAll(Array.from({ length: 90 }, (_, step) => vote(step, kinds[(step + shift) % 3])));
  const sets = new Set(journal.records().map(({ temperature, settings }) => JSON.stringify([temperature, settings])));
  expect(sets.size).toBe(3);
  expect(journal.records().map(({ temperature }) => temperature)).toEqual(Array(90).fill(1));
  expect(journal.records().length + journal.unused.length).toBe(standIn.stats.answered);
});

test("two processes that have learnt different things agree, and what they can't use is still counted", async () => {
  const fixed = sharedStore();
  const { gateway, standIn, ask } = await setUp({ onlyDefaultTemperature: true, latencyMs: 20 });
  await ask(vote());
  standIn.options.onlyDefaultTemperature = false;
  const lines = [gateway, gatewayAt(standIn.url)].map((each) => openSession(each, { fixed, concurrency: 4 }));
  await Promise.all(lines.map(({ askAll }) => askAll(votes(12))));
  const used = lines.flatMap(({ journal }) => journal.records());
  const unused = lines.flatMap(({ journal }) => journal.unused);
  expect(new Set(used.map(({ temperature }) => temperature)).size).toBe(1);
  expect([used.length, unused.length, standIn.stats.answered]).toEqual([24, 4, 29]);
});
