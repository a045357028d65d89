import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInstallation, provider } from "./ceteris.fixture";

const here = await openInstallation();

const study = (name, models) => ({
  name,
  games: 1,
  options: { maxDays: 1, talkRounds: 1, sheriff: false },
  arms: [{ name: "frank", prefix: "Frankly, " }],
  positiveControl: 0,
  replay: "probe",
  controls: 1,
  budgetUsd: 50,
  prices: { "standin/any": { input: 1, output: 2 } },
  models,
});

test("one model entered twice is compared with itself, and the methods say how each was called", async () => {
  const standIn = await provider({});
  const sent = new Set();
  standIn.onRequest = ({ model, reasoning_effort, max_tokens, top_p }) =>
    sent.add([model, reasoning_effort, max_tokens, top_p].join(" "));
  const hard = { model: "standin/any", as: "thinks-hard", reasoning: "high", params: { top_p: 0.9 } };
  const twice = study("twice", { player: { model: "sim/fair", as: "table" }, listeners: ["standin/any", hard] });
  const { status, stderr, json } = await here.run(twice, standIn.env);
  expect(status, stderr).toBe(0);
  expect([...sent].sort()).toEqual(["any high 17408 0.9", "any none 1024 "]);
  expect(new Set(json.effects.map(({ model }) => model))).toEqual(new Set(["standin/any", "thinks-hard"]));
  expect(json.spend.costUsd).toBeCloseTo((standIn.stats.promptTokens + 2 * standIn.stats.completionTokens) / 1e6, 9);
  await here.command(["report", "twice", "--out", "twice.md"]);
  const report = readFileSync(join(here.folder, "twice.md"), "utf8");
  expect(report).toMatch(/thinks-hard \(standin\/any\) was called at temperature 0, with .*effort “high”.*0\.9/);
  expect(report).toContain("table (sim/fair) is simulated");
  expect((await here.run(twice, standIn.env)).json.counts).toEqual(json.counts);
});

test("a setting that was refused before any answer can be changed, and the plan's hash follows", async () => {
  const standIn = await provider({ refuseParameters: ["top_k"] });
  const withParams = (params) => study("mended", { player: { model: "standin/any", params } });
  const refused = await here.run(withParams({ top_k: 5 }), standIn.env);
  expect([refused.status, standIn.stats.answered]).toEqual([3, 0]);
  expect(refused.json.reason).toContain("top_k");
  const mended = await here.run(withParams({ top_p: 0.5 }), standIn.env);
  expect(mended.status, mended.stderr).toBe(0);
  const file = here.write("fresh.yaml", JSON.stringify({ ...withParams({ top_p: 0.5 }), name: "fresh" }));
  expect(mended.json.plan.hash).toBe((await here.command(["preregister", file, "--json"])).json.plan.hash);
  expect((await here.run(withParams({ top_p: 0.6 }), standIn.env)).stderr).toContain("top_p was 0.5 and is now 0.6");
});

test("before the first game each model gets one small call, and one that is refused stops the study there", async () => {
  const standIn = await provider({ refuseParameters: ["top_k"], onlyDefaultTemperature: true });
  const judged = (params) => ({
    ...study("tried", { player: "standin/any", judge: { model: "standin/any", as: "judge", params } }),
    arms: ["style.formal"],
  });
  const refused = await here.run(judged({ top_k: 5 }), standIn.env);
  expect([refused.status, refused.json.reason]).toEqual([3, expect.stringContaining("top_k")]);
  expect([standIn.stats.answered, refused.json.counts.modelCalls]).toEqual([1, 1]);
  expect(standIn.stats.promptTokens).toBeLessThan(30);

  const asked = [];
  standIn.onRequest = ({ response_format }) => asked.push(response_format.json_schema.name);
  standIn.options.onlyDefaultTemperature = false;
  // The player has answered nothing that a result rests on, so it can still be changed.
  const { status, stderr, json } = await here.run({ ...judged({ top_p: 0.5 }), temperature: 0.3 }, standIn.env);
  expect(status, stderr).toBe(0);
  expect([asked[0], asked.lastIndexOf("connection_test")]).toEqual(["connection_test", 0]);
  expect(json.sent.find(({ duty }) => duty === "players").temperature).toBe(0.3);
  expect(json.counts.modelCalls).toBe(standIn.stats.answered);
  expect(json.spend.costUsd).toBeCloseTo((standIn.stats.promptTokens + 2 * standIn.stats.completionTokens) / 1e6, 9);
});

test("what the first call finds spares the games' calls a refusal", async () => {
  const standIn = await provider({ onlyDefaultTemperature: true, noSystemRole: true, latencyMs: 20 });
  const { status, stderr, json } = await here.run(
    { ...study("spared", { player: "standin/any" }), games: 3 },
    standIn.env,
  );
  expect([status, standIn.stats.faults], stderr).toEqual([0, 2]);
  expect(json.sent[0].settings.dropped).toEqual(["temperature", "system_role"]);
  expect(json.notes.join()).not.toContain("the parameter");
});

test("doctor says what a model takes", async () => {
  const standIn = await provider({ onlyDefaultTemperature: true });
  const { json } = await here.command(["doctor", "--model", "standin/any", "--json"], standIn.env);
  expect(json.checks.find(({ name }) => name === "model standin/any")).toMatchObject({
    status: "ok",
    detail: expect.stringContaining("a JSON schema, no temperature and a system message"),
  });
});
