import { expect, it } from "vitest";
import { checkStudy } from "../design/check";
import { simulatedAskers, simulateGame } from "../replay/dry-run";
import { replayUnit } from "../replay/run-replay";
import { estimateStudy } from "./estimate";
import { withChance } from "./estimate-range";
import { Meter } from "./meter";

const ESTIMATE = { games: 15, calls: 1000, costUsd: { low: 6, high: 10 }, assumptions: [] };

it("widens an estimate by the chance in its sample and in the run itself", () => {
  // These vary by 0.2 of their mean, and 1/10 + 1/15 is 1/6.
  const factor = Math.exp((2.26 * 0.2) / Math.sqrt(6));
  expect(withChance(ESTIMATE, [8, 10, 12], 10)).toMatchObject({
    calls: 1000,
    costUsd: { low: expect.closeTo(6 / factor, 9), high: expect.closeTo(10 * factor, 9) },
    assumptions: [expect.stringContaining("831 to 1,200 calls")],
  });
  expect(withChance({ ...ESTIMATE, costUsd: null }, [8, 10, 12], 10).costUsd).toBeNull();
});

it.each([[[7, 7, 7]], [[7]], [[0, 0]]])("leaves it alone when games show no spread: %j", (sizes) => {
  expect(withChance(ESTIMATE, sizes, 10)).toEqual(ESTIMATE);
});

it("gives a range of cost that holds a study whose first games are short ones", async () => {
  const spec = checkStudy({
    name: "priced",
    arms: ["range.low"],
    replay: "probe",
    controls: 1,
    models: { player: "any/model" },
    prices: { "any/model": { input: 1, output: 4 } },
  });
  const meter = new Meter(spec);
  const askers = simulatedAskers(spec.seed, 0, (question, answer) => meter.count(question, answer));
  for (let game = 1; game <= spec.games; game++) {
    const { baseline, units } = await simulateGame(spec, game, askers);
    for (const unit of units)
      for (const replay of unit.replays) await replayUnit(spec, game, baseline, unit, replay, askers);
  }
  const [whole, { calls, costUsd }] = [meter.estimate([], "all"), await estimateStudy(spec)];
  expect(calls).toBeLessThan(0.95 * whole.calls);
  expect(costUsd.low).toBeLessThan(whole.costUsd.low);
  expect(costUsd.high).toBeGreaterThan(whole.costUsd.high);
});
