import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createBounds } from "../bounds";
import { createInference } from "../inference";
import { seededRandom } from "../random";
import { gamesFor, powerToDetect, powerToRuleOut, sizeFor, spreadOf } from "./index";

describe("a pilot's spread", () => {
  it("is the standard deviation of the games when each has one unit, with the chi-square interval", () => {
    const { games, estimate, deviation, deviationCi } = spreadOf([[1], [2], [3], [4], [5], []]);
    expect([games, estimate]).toEqual([5, 3]);
    expect(deviation).toBeCloseTo(Math.sqrt(2.5), 10);
    expect(deviationCi[0]).toBeCloseTo(Math.sqrt(10 / 11.1433), 4);
    expect(deviationCi[1]).toBeCloseTo(Math.sqrt(10 / 0.484419), 4);
  });

  it("gains nothing from units that repeat each other, and weighs games as the estimate does", () => {
    expect(spreadOf([1, 2, 6].map((value) => Array(9).fill(value))).deviation).toBeCloseTo(Math.sqrt(7), 10);
    const uneven = [[0, 0, 0], [4]];
    expect(spreadOf(uneven).deviation).toBeCloseTo(Math.sqrt(18) / 2, 10);
    expect(spreadOf(uneven, "games").deviation).toBeCloseTo(Math.sqrt(8), 10);
  });

  it("is missing for one game, and zero where games differ only by rounding", () => {
    expect(spreadOf([[1, 2]])).toBeNull();
    expect(spreadOf([[0.1], [0.1, 0.1, 0.1], [0.1, 0.1]]).deviation).toBe(0);
  });
});

describe("power", () => {
  it("needs the t test's games, once there are many", () => {
    expect([0.5, 0.2].map((size) => gamesFor(powerToDetect, { size, level: 0.05 }, 0.8))).toEqual([34, 199]);
  });

  it("is nil while no pattern of signs is rare enough, however large the effect", () => {
    const fewest = (level) => gamesFor(powerToDetect, { size: 100, level }, 0.8);
    expect([0.05, 0.025, 0.05 / 15, 0.0002, 0.0001].map(fewest)).toEqual([6, 7, 10, 14, null]);
    expect(sizeFor(powerToDetect, { games: 6, level: 0.025 }, 0.8)).toBeNull();
    expect([0, 1, 5].map((games) => powerToRuleOut({ games, size: 100, level: 0.05 }))).toEqual([0, 0, 0]);
  });

  it.each([
    [7, 1.4, 0.025],
    [10, 1, 0.025],
    [30, 0.7, 0.005],
  ])("is that of the real test, at %d games, size %d and level %d", (games, size, level) => {
    const [infer, bound, random] = [createInference(), createBounds(), seededRandom("power", games)];
    const studies = Array.from({ length: 500 }, () => Array.from({ length: games }, () => random.normal()));
    const share = (holds) => studies.filter(holds).length / studies.length;
    const found = share((noise) => infer(noise.map((value) => [value + size])).p <= level);
    const ruledOut = share(
      (noise) =>
        bound(
          noise.map((value) => [value]),
          0.8 * size,
          0.05,
        ).pEquivalence <= 0.05,
    );
    expect(Math.abs(found - powerToDetect({ games, size, level }))).toBeLessThan(0.07);
    expect(Math.abs(ruledOut - powerToRuleOut({ games, size: 0.8 * size, level: 0.05 }))).toBeLessThan(0.07);
  });

  it("is reached by the games that it asks for, and not by one fewer", () => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    const goals = fc.constantFrom(powerToDetect, powerToRuleOut);
    fc.assert(
      fc.property(goals, between(0.02, 3), between(0.001, 0.05), between(0.5, 0.99), (powerOf, size, level, power) => {
        const games = gamesFor(powerOf, { size, level }, power);
        expect(powerOf({ games, size, level })).toBeGreaterThanOrEqual(power);
        expect(powerOf({ games: games - 1, size, level })).toBeLessThan(power);
        expect(sizeFor(powerOf, { games, level }, power)).toBeLessThan(size + 1e-9);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});
