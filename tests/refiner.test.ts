import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installation, provider } from "./ceteris.fixture";

const ceteris = installation();

/** Speaks the trainer's lines in place of Python: it trains nothing, and its candidates are fixed edits of the base. */
const TRAINER = `#!${process.execPath}
const lines = require("node:readline").createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const read = async () => JSON.parse((await lines.next()).value);
const ask = (ask, request) => (console.log(JSON.stringify({ ask, ...request })), read());
read().then(async () => {
  const result = [];
  for (const [turn, { heldOut, base, target }] of (await ask("turns")).entries()) {
    const texts = [base, "Friends: " + base, target.wanted[0] ?? "Hm."];
    const rewards = await ask("rewards", { turn, candidates: texts });
    const [baseReward, untrained, trained] = texts.map((text, at) => at ? [{ text, reward: rewards[at] }] : rewards[0]);
    if (heldOut) result.push({ turn, baseReward, untrained, trained });
    else await ask("groups", { groups: [{ turn, baseReward, candidates: trained }] });
  }
  await ask("finish", { result });
});`;
const env = { CETERIS_PYTHON: join(ceteris.folder, ceteris.write("trainer.cjs", TRAINER)) };
chmodSync(env.CETERIS_PYTHON, 0o755);

const RECIPE = {
  method: "refiner",
  model: "any",
  game: "onuw",
  options: { talkRounds: 1 },
  collect: { games: 2, heldOutGames: 2, turnsPerGame: 1 },
  measurer: { model: "sim/fair", served: true },
  turnsPerStep: 1,
};

test("turns are collected, scored and gated through the journal, and another run can use them", async () => {
  const standIn = await provider({});
  const { url, stop } = await ceteris.serve({ ...env, ...standIn.env });
  const get = async (path) => (await fetch(`${url}/api/training/${path}`)).json();
  async function train(recipe) {
    const request = { method: "POST", headers: { "content-type": "application/json" } };
    await fetch(`${url}/api/training`, { ...request, body: JSON.stringify({ ...RECIPE, ...recipe }) });
    await expect.poll(async () => (await get(recipe.name)).run.status, { timeout: 100_000 }).not.toBe("running");
    return get(recipe.name);
  }

  const { outcome, run } = await train({ name: "both" });
  const figures = (measure) => outcome.findings.filter((each) => each.measure.startsWith(measure));
  expect(figures("Parrots").map(({ estimate }) => estimate)).toEqual([0, 0, 1]);
  expect(figures("Passes").map(({ estimate }) => estimate)).toEqual([1, 1, 0]);
  expect(run.simulated).toBe(true);
  const { items, total } = await get("both/turns");
  expect(total).toBe(2);
  for (const { wanted, drawn } of items) expect(drawn.trained).toMatchObject([{ text: wanted[0], parrots: true }]);

  const ablation = await train({ name: "unwanted", reward: "unwanted", collect: { ...RECIPE.collect, from: "both" } });
  expect(ablation.outcome.before).toBe(outcome.before);
  const [first, second] = await Promise.all(["both", "unwanted"].map((name) => get(`${name}/turns?of=training`)));
  expect(second.items).toMatchObject(first.items.map(({ base }) => ({ base, drawn: { training: [{ text: "Hm." }] } })));

  const refused = await train({ name: "unscored", measurer: { model: "standin/any", served: true } });
  expect(refused.run).toMatchObject({ status: "paused", reason: expect.stringMatching(/can't score/), modelCalls: 0 });
  await stop("SIGTERM");
});
