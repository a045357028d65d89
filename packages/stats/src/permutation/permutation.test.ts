import { describe, expect, it } from "vitest";
import { seededRandom } from "../random";
import { permutationTest } from ".";

const each = (group: string, ...labels: string[]) => labels.map((label) => ({ group, labels: [label] }));

describe("the permutation test", () => {
  it("gives Fisher's exact p for the tea-tasting table, with ties as hits", () => {
    const cups = [...each("milk", "a", "a", "a", "b"), ...each("tea", "a", "b", "b", "b")];
    const test = permutationTest([cups], seededRandom(1));
    expect(test).toMatchObject({ statistic: 2, draws: 10_000, strata: 1 });
    expect(test?.p).toBeCloseTo(34 / 70, 1.6);
    expect(permutationTest([cups], seededRandom(1))).toEqual(test);
  });

  it("never gives a p of zero", () => {
    const apart = [...each("x", ...Array(20).fill("a")), ...each("y", ...Array(20).fill("b"))];
    expect(permutationTest([apart], seededRandom(1), 99)?.p).toBe(0.01);
  });

  it("moves a member's labels together", () => {
    const players = [
      { group: "x", labels: Array(50).fill("a") },
      { group: "y", labels: Array(50).fill("b") },
    ];
    expect(permutationTest([players], seededRandom(1), 99)).toMatchObject({ statistic: 100, p: 1 });
  });

  it("has no answer when groups differ only between strata, or labels not at all", () => {
    expect(permutationTest([each("x", "a", "a", "b"), each("y", "b", "b", "a")], seededRandom(1))).toBeNull();
    expect(permutationTest([[...each("x", "a"), { group: "y", labels: [] }]], seededRandom(1))).toBeNull();
    expect(permutationTest([], seededRandom(1))).toBeNull();
  });
});
