import { expect, it } from "vitest";
import { interactionP } from "./interaction";
import { seededRandom } from "./random";

function alarms(effects, noises) {
  const random = seededRandom(...effects);
  const study = () =>
    Array.from({ length: 10 }, () => {
      const shared = 3 * random.normal();
      return effects.map((effect, group) => effect + shared + noises[group] * random.normal());
    });
  return Array.from({ length: 600 }, study).filter((games) => interactionP(games) <= 0.05).length / 600;
}

it("holds its level when the groups share a large effect, though one is far noisier", () => {
  const share = alarms([4, 4, 4], [0.3, 0.3, 3]);
  expect(share).toBeGreaterThan(0.025);
  expect(share).toBeLessThan(0.07);
});

it("finds a group whose effect differs", () => {
  expect(alarms([0, 0, 2], [1, 1, 1])).toBeGreaterThan(0.9);
});

it("gives 2 in 2ⁿ when every game differs alike, 1 when none does, and nothing with no games", () => {
  expect([
    interactionP(Array(6).fill([0.1, 0.3])),
    interactionP(Array(6).fill([0.1, 0.1, 0.1])),
    interactionP([]),
  ]).toEqual([2 / 64, 1, null]);
});
