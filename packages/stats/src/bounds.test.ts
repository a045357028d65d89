import fc from "fast-check";
import { expect, it } from "vitest";
import { createBounds } from "./bounds";
import { createInference } from "./inference";
import { seededRandom } from "./random";

const bound = createBounds();
const total = (values) => values.reduce((sum, value) => sum + value, 0);

function studies(count, games, effect) {
  const random = seededRandom("studies", games, effect);
  return Array.from({ length: count }, () =>
    Array.from({ length: games }, () => Array.from({ length: random.integer(3, 9) }, () => effect + random.normal())),
  );
}

it("gives the larger p of two one-sided tests, as counting every pattern does", () => {
  const game = fc.array(fc.integer({ min: -6, max: 6 }), { minLength: 1, maxLength: 4 });
  const property = fc.property(
    fc.array(game, { minLength: 1, maxLength: 7 }),
    fc.integer({ min: 1, max: 4 }),
    (games, margin) => {
      const oneSided = (sign) => {
        const shifted = games.map((units) => sign * total(units) - margin * units.length);
        const flips = Array.from({ length: 2 ** games.length }, (_, bits) =>
          total(shifted.map((sum, at) => ((bits >> at) & 1 ? -sum : sum))),
        );
        return flips.filter((sum) => sum <= total(shifted)).length / flips.length;
      };
      expect(bound(games, margin, 0.05).pEquivalence).toBe(Math.max(oneSided(1), oneSided(-1)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

it("wrongly rules out an effect at the margin one time in twenty, and mostly rules out none at all", () => {
  const ruledOut = (effect) =>
    studies(600, 10, effect).filter((games) => bound(games, 0.5, 0.05).pEquivalence <= 0.05).length / 600;
  expect(ruledOut(0.5)).toBeGreaterThan(0.025);
  expect(ruledOut(0.5)).toBeLessThan(0.07);
  expect(ruledOut(0)).toBeGreaterThan(0.9);
});

it("names the effect that is found about four times in five", () => {
  const named = studies(200, 12, 0).map((games) => bound(games, 1, 0.0125).detectable);
  const infer = createInference();
  const found = studies(400, 12, total(named) / 200).filter((games) => infer(games).p <= 0.0125).length / 400;
  expect(Math.abs(found - 0.8)).toBeLessThan(0.07);
});

it("can see no effect when no p could be low enough", () => {
  const [games] = studies(1, 7, 0);
  expect([bound(games, 1, 0.05).detectable > 0, bound(games, 1, 0.01).detectable, bound([], 1, 0.05)]).toEqual([
    true,
    null,
    null,
  ]);
});
