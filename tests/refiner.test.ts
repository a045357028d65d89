import { expect, test } from "vitest";
import { provider } from "./ceteris.fixture";
import { newFolder } from "./home.fixture";
import { testLab } from "./lab.fixture";
import { REFINER_RECIPE as RECIPE, standInTrainer } from "./trainer.fixture";

test("turns are collected, scored and gated through the journal, and another run can use them", async () => {
  const standIn = await provider({});
  const { api } = await testLab({ ...standInTrainer(newFolder()), ...standIn.env });
  const get = (path) => api(`training/${path}`);
  async function train(recipe) {
    await api("training", { ...RECIPE, ...recipe });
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
});
