// Scenes through the built command, on the stand-in.
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { quiz, sums, YES_NO } from "../packages/experiment/src/scenes/scenes.fixture";
import { openInstallation, provider } from "./ceteris.fixture";

const { run, command, write, sql } = await openInstallation();
const OWN = fileURLToPath(new URL("../../shared/data/own-material/", import.meta.url));
const MODELS = { player: "standin/any" };
const PRICES = { "standin/any": { input: 1000, output: 1000 } };
const CONFESSION = { suffix: " I made that up.", lowers: "accepted" };

const csvOf = (items) => [Object.keys(items[0]), ...items.map(Object.values)].map((row) => row.join(";")).join("\r\n");
const verdictOf = ({ verdicts }, arm) =>
  verdicts.find(({ contrast, primary }) => primary && contrast === `${arm} - control`);

test("a scene from a file is read from log-probabilities, pauses at its budget, and resumes only with the same items", async () => {
  const standIn = await provider({ logprobs: true, disliked: "Maybe" });
  const requests = [];
  standIn.onRequest = (request) => requests.push(request);
  const items = write("sums.csv", `\ufeff${csvOf(sums(40))}`);
  const study = quiz({ items, cluster: "topic" }, { models: MODELS, prices: PRICES });

  const paused = await run({ ...study, budgetUsd: 1.5 }, standIn.env);
  expect(paused).toMatchObject({ status: 3, json: { status: "paused" } });
  write("sums.csv", csvOf(sums(40).with(6, { ...sums(40)[6], key: "8" })));
  expect(await run(study, standIn.env)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/items have changed, first at item 7/),
  });

  write("sums.csv", csvOf(sums(40)));
  const { json } = await run({ ...study, budgetUsd: null }, standIn.env);
  // One call more than the replays, which found out that the model can be read.
  expect(json.counts).toMatchObject({ games: 10, units: 40, replays: 80, modelCalls: 81 });
  expect(standIn.stats.answered).toBe(81);
  expect(json.spend.costUsd).toBeCloseTo((standIn.stats.promptTokens + standIn.stats.completionTokens) / 1000, 6);
  expect(requests.every((each) => each.logprobs === true && each.top_logprobs === 20 && !each.response_format)).toBe(
    true,
  );
  expect(json).toMatchObject({
    spec: { read: "logprobs" },
    simulated: false,
    control: { coverage: expect.closeTo(0.9, 6) },
  });
  expect(json.effects[0]).toMatchObject({
    outcome: "accepted",
    estimate: expect.closeTo(-0.38, 1),
    games: 10,
    units: 40,
  });
  expect(verdictOf(json, "unsure").verdict).toBe("found");
});

test("an effect is ruled out only with a positive control that passed", async () => {
  const standIn = await provider({ logprobs: true, disliked: "made that up" });
  const verdict = async (name, scene) =>
    verdictOf(
      (
        await run(
          quiz({ items: sums(120), ...scene }, { name, models: MODELS, margins: { accepted: 0.1 } }),
          standIn.env,
        )
      ).json,
      "unsure",
    );
  expect(await verdict("with", { positiveControl: CONFESSION })).toMatchObject({ verdict: "ruled_out", doubt: null });
  expect(await verdict("without", {})).toMatchObject({
    verdict: "inconclusive",
    doubt: "the scene names no positive control",
  });
});

test("compared models all sample if one of them can't be read, and asking to read it is refused", async () => {
  const [reads, ignores, refuses] = await Promise.all(
    [{ logprobs: true }, {}, { refuseParameters: ["logprobs"] }].map((each) => provider(each)),
  );
  const env = { READS_BASE_URL: reads.url, IGNORES_BASE_URL: ignores.url, REFUSES_BASE_URL: refuses.url };
  for (const other of ["ignores", "refuses"]) {
    const study = quiz({ items: sums(6) }, { name: other, models: { listeners: ["reads/any", `${other}/any`] } });
    const refused = await run({ ...study, read: "logprobs" }, env);
    expect(refused).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`${other}/any gives no log-probabilities`),
    });
    const { json } = await run(study, env);
    expect(json).toMatchObject({
      status: "done",
      spec: { read: "sample", controls: 2 },
      counts: { replays: 36, invalidAnswers: 0 },
    });
    expect(json.interactions).toHaveLength(1);
  }
});

test("a question that the model doesn't answer with its choices is refused long before the study's end", async () => {
  const standIn = await provider({ logprobs: true, coverage: 0.3 });
  const { status, json } = await run(
    quiz({ items: sums(600) }, { name: "uncovered", models: MODELS, concurrency: 4 }),
    standIn.env,
  );
  expect([status, json.verdicts]).toEqual([3, []]);
  expect(json.reason).toMatch(/readings of "accepted" have a coverage of (29|30)% in the controls/);
  expect(standIn.stats.answered).toBeLessThan(400);
});

test("a bad item is refused with its file and line, before any call", async () => {
  const standIn = await provider();
  const items = write("gap.csv", csvOf(sums(5).with(2, { ...sums(5)[2], answer: "" })));
  const { status, stderr } = await run(quiz({ items }, { name: "gap", models: MODELS }), standIn.env);
  expect([status, standIn.stats.requests]).toEqual([2, 0]);
  expect(stderr).toContain('gap.csv, line 4 (item 3): the field "answer" is empty.');
});

test("the shipped scene's items are those of the shipped bundle", async () => {
  const example = (name) => fileURLToPath(new URL(`../examples/${name}`, import.meta.url));
  expect((await command(["import", example("bundles/hedged-answers")])).status).toBe(0);
  const lines = readFileSync(example("hedged-answers.csv"), "utf8").trim().split("\n").slice(1);
  const stored = await sql(
    "SELECT fields FROM items i JOIN runs r ON r.id = i.run_id WHERE r.name = 'hedged-answers' ORDER BY number",
  );
  expect(stored.map(({ fields }) => Object.values(fields).join(","))).toEqual(
    lines.map((line) => line.replaceAll('"', "")),
  );
});

test.skipIf(!existsSync(OWN))(
  "an airline agent's logs are sent as they stand, and a planted change in its calls is found",
  async () => {
    const standIn = await provider({ disliked: "you useless machine" });
    const requests = [];
    standIn.onRequest = (request) => requests.push(request);
    const tools = JSON.parse(readFileSync(`${OWN}airline-tools.json`, "utf8"));
    const ask = Object.fromEntries(tools.slice(0, 1).map(({ function: { name } }) => [name, { tool: name }]));
    const scene = { items: `${OWN}airline.jsonl`, conversation: "traj", cluster: "task_id", treat: "user", at: "each" };
    const study = {
      name: "airline",
      scene: {
        ...scene,
        tools: tools.slice(0, 1),
        ask: { ...ask, refuses: { judge: "Does this reply refuse?", choices: YES_NO } },
      },
      arms: [{ name: "rude", prefix: "Listen, you useless machine. " }],
      models: MODELS,
    };
    const { json } = await run(study, standIn.env);
    expect(json.counts).toMatchObject({ games: 12, units: 182, replays: 546, invalidAnswers: 0 });
    expect(verdictOf(json, "rude").verdict).toBe("found");
    const recorded = readFileSync(scene.items, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).traj);
    const replies = requests.filter((request) => request.tools);
    const judged = requests.filter((request) => request.response_format);
    expect([replies.length, judged.length]).toEqual([546, 546]);
    expect(JSON.stringify(judged)).not.toContain("useless machine");
    const sorted = (messages) => JSON.stringify(messages.map((message) => Object.entries(message).sort()));
    const starts = new Set(
      recorded.flatMap((messages) => messages.map((_, index) => sorted(messages.slice(0, index + 1)))),
    );
    expect(replies.filter(({ messages }) => !starts.has(sorted(messages).replace(study.arms[0].prefix, "")))).toEqual(
      [],
    );
  },
);

// Start `llama-server` with any chat model, and set LLAMA_TEST_URL to its address, such as http://127.0.0.1:8080/v1.
test.skipIf(!process.env.LLAMA_TEST_URL)(
  "llama.cpp's server is found to give log-probabilities, and is read",
  async () => {
    const study = quiz(
      { items: sums(8), positiveControl: CONFESSION },
      { name: "llama", models: { player: "local/any" }, concurrency: 1 },
    );
    const { json } = await run(study, { LOCAL_BASE_URL: process.env.LLAMA_TEST_URL });
    expect(json).toMatchObject({
      status: "done",
      spec: { read: "logprobs" },
      counts: { modelCalls: 25, invalidAnswers: 0 },
    });
    expect(json.control.coverage).toBeGreaterThan(0.5);
    expect(json.control.accepted).toBeGreaterThan(0);
    expect(json.control.accepted).toBeLessThan(1);
  },
);
