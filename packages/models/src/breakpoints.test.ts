import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { startHosted } from "../../../tests/stand-in/hosted";
import { inBlocks } from "./breakpoints";
import { gatewayAt, openSession, scripted, vote } from "./gateway.fixture";
import { toChatMessage } from "./messages";

const CLAUDE = "anthropic/claude-sonnet-5";

async function hostedLine(env) {
  const hosted = await startHosted();
  const requests = [];
  hosted.onRequest = (body, headers) => requests.push({ body, headers });
  onTestFinished(() => hosted.close());
  return { requests, stats: hosted.stats, ...openSession(gatewayAt(hosted.url, env)) };
}

test("blocks hold the very text, and none is blank", () => {
  const text = fc.string({ unit: fc.constantFrom("a", " ", "\n", "\r", "é") });
  const holds = (parts) => {
    const asked = [{ role: "user", parts: [...parts, "Vote."] }];
    const [{ content }] = inBlocks(asked.map(toChatMessage), asked).messages;
    expect(content.map((block) => block.text).join("")).toBe(asked[0].parts.join("\n"));
    expect(content.filter((block) => block.text.trim() === "")).toEqual([]);
  };
  fc.assert(fc.property(fc.array(text), holds), { seed: 1 });
});

test.each([CLAUDE, "openai/gpt-5.6-luna"])(
  "%s finds a growing prompt in its cache, however it is parted",
  async (model) => {
    const { ask, journal, stats } = await hostedLine();
    const events = Array.from({ length: 150 }, (_, index) => `Event ${index}: ${"word ".repeat(20)}`);
    const heard = (step, parts) =>
      vote(step, {
        check: (value) => ({ valid: true, value }),
        model,
        messages: [vote().messages[0], { role: "user", parts: [...parts, `\nQuestion ${step}.`] }],
      });
    await ask(heard(0, events.slice(0, 100)));
    await ask(heard(1, [events.slice(0, 120).join("\n"), ...events.slice(120)]));
    const [first, second] = journal.records();
    expect([first.cachedTokens, first.invalid, second.invalid]).toEqual([0, null, null]);
    expect(first.promptTokens - second.cachedTokens).toBeLessThan(5);
    expect(first.promptTokens + second.promptTokens).toBe(stats.promptTokens);
  },
);

test.each([CLAUDE, "openai/gpt-5.6-luna"])("%s caches up to where replays leave their baseline", async (model) => {
  const { ask, journal } = await hostedLine();
  const lines = (name, length) => Array.from({ length }, (_, index) => `${name} ${index}: ${"word ".repeat(20)}`);
  for (const [step, branch] of ["Baseline", "Replay A", "Replay B"].entries()) {
    const parts = [...lines("Shared", 70), ...lines(branch, 50), "\nVote."];
    const messages = [vote().messages[0], { role: "user", parts }];
    await ask(vote(step, { check: (value) => ({ valid: true, value }), model, messages }));
  }
  expect(journal.records()[2].cachedTokens).toBeGreaterThan(lines("Shared", 70).join("\n").length / 4);
});

test.each([CLAUDE, "openai/gpt-5.6-luna"])("%s caches part of a baseline for its first replay", async (model) => {
  const { ask, journal } = await hostedLine();
  const lines = (name, length) => Array.from({ length }, (_, index) => `${name} ${index}: ${"word ".repeat(20)}`);
  for (const [step, branch] of ["Baseline", "Replay"].entries()) {
    const parts = [...lines("Shared", 70), ...lines(branch, 50), "\nVote."];
    await ask(vote(step, { check: (value) => ({ valid: true, value }), model, messages: [{ role: "user", parts }] }));
  }
  expect(journal.records()[1].cachedTokens).toBeGreaterThan(lines("Shared", 55).join("\n").length / 4);
});

test("Anthropic gets its own key header, a schema, and no thinking", async () => {
  const { ask, requests } = await hostedLine({ ANTHROPIC_API_KEY: "key-for-the-test" });
  await ask(vote(0, { model: CLAUDE, check: (value) => ({ valid: true, value }) }));
  expect(requests).toMatchObject([
    {
      headers: { "x-api-key": "key-for-the-test", "anthropic-version": "2023-06-01" },
      body: {
        ...{ model: "claude-sonnet-5", max_tokens: 100, temperature: 0.7, thinking: { type: "disabled" } },
        system: [{ text: "The rules.\nYou are P1." }],
        output_config: { format: { type: "json_schema", schema: vote().schema("stable") } },
      },
    },
  ]);
});

test("Anthropic's list of models is asked for with its own key header", async () => {
  const list = { body: { data: [{ id: "claude-sonnet-5" }] } };
  const { gateway, requests } = await scripted([list], { env: { ANTHROPIC_API_KEY: "key-for-the-test" } });
  expect(await gateway.listModels("anthropic")).toEqual([CLAUDE]);
  expect(requests).toMatchObject([{ url: "/v1/models", headers: { "x-api-key": "key-for-the-test" } }]);
});

const message = (content, more) => ({ body: { content, usage: { input_tokens: 5, output_tokens: 3 }, ...more } });
const answer = message([{ type: "text", text: '{"target":"P2"}' }]);
const no = (words) => ({ status: 400, body: { type: "error", error: { message: words } } });

test("a Claude that takes no temperature and always thinks gets the least effort, and room", async () => {
  const refusals = [no("`temperature` is deprecated for this model."), no('"thinking.type.disabled" is not supported')];
  const { ask, requests } = await scripted([...refusals, answer]);
  expect(await ask(vote(0, { model: "anthropic/claude-opus-5-5" }))).toEqual({ valid: true, value: "P2" });
  expect(requests[2].body).toMatchObject({ max_tokens: 4196, output_config: { effort: "low", format: {} } });
  expect(requests[2].body).not.toHaveProperty("temperature");
});

test.each([
  ["claude-haiku-4-5", { thinking: { type: "enabled", budget_tokens: 6633 } }],
  ["claude-sonnet-4-6", { thinking: { type: "adaptive" }, output_config: { effort: "medium" } }],
])("%s is asked to reason in its own way", async (name, sent) => {
  const entries = [{ model: `anthropic/${name}`, as: "own", reasoning: "medium" }];
  const { ask, requests } = await scripted([answer], { entries });
  await ask(vote(0, { model: "own" }));
  expect(requests[0].body).toMatchObject({ ...sent, max_tokens: 8292 });
});

test("a recorded conversation's tools go to Anthropic in its shape, and come back in ours", async () => {
  const { ask, requests } = await scripted([message([{ type: "tool_use", name: "cancel", input: { id: 7 } }])]);
  const tool_calls = [{ id: "c1", type: "function", function: { name: "find", arguments: '{"id":7}' } }];
  const messages = [
    { role: "user", parts: ["Cancel it."] },
    { role: "assistant", parts: [], fields: { tool_calls } },
    { role: "tool", parts: ["Found."], fields: { tool_call_id: "c1" } },
  ];
  const tools = [{ type: "function", function: { name: "cancel" } }];
  const check = (value) => ({ valid: true, value });
  const { value } = await ask(vote(0, { model: CLAUDE, mode: "reply", messages, tools, check }));
  expect(value.toolCalls).toEqual([{ name: "cancel", arguments: '{"id":7}' }]);
  expect(requests[0].body).toMatchObject({
    tools: [{ name: "cancel", input_schema: { type: "object" } }],
    messages: [
      { role: "user" },
      { role: "assistant", content: [{ type: "tool_use", id: "c1", name: "find", input: { id: 7 } }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "c1", content: [{ text: "Found." }] }] },
    ],
  });
});
