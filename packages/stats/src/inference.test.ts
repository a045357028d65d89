import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createInference } from "./inference";
import { seededRandom } from "./random";

const infer = createInference();
const singles = (values) => values.map((value) => [value]);
const total = (values) => values.reduce((a, b) => a + b, 0);

/** The test as defined, with no shortcut. */
function bruteForceP(games, delta) {
  const sums = games.map((game) => total(game) - game.length * delta);
  let hits = 0;
  for (let pattern = 0; pattern < 2 ** sums.length; pattern++) {
    const flipped = total(sums.map((sum, game) => ((pattern >> game) & 1 ? -sum : sum)));
    if (Math.abs(flipped) >= Math.abs(total(sums)) - 1e-10) hits++;
  }
  return hits / 2 ** sums.length;
}

// Tenths tie often, and don't add up exactly.
const tenths = fc.integer({ min: -6, max: 10 }).map((n) => n / 10);
const studies = (minLength, maxLength) =>
  fc.array(fc.array(tenths, { minLength: 1, maxLength: 4 }), { minLength, maxLength, size: "max" });

describe("worked by hand", () => {
  it("weighs units equally, or games", () => {
    const games = [[1, 1, 1], [5], []];
    expect(infer(games)).toMatchObject({ estimate: 2, games: 2, units: 4 });
    expect(createInference({ weighting: "games" })(games)).toMatchObject({ estimate: 3, games: 2, units: 4 });
  });

  it("flips each game's sum, not its mean", () => {
    // Sums 3, 4, −2 give ±5, ±9, ±1, ±3. Means 1, 1, −2 would give p = 1.
    expect(infer([[1, 1, 1], [1, 1, 1, 1], [-2]]).p).toBe(4 / 8);
  });

  it("counts a tie as a hit, though floats miss it", () => {
    // Ten patterns reach 1; in four of them the first three games cancel.
    expect(infer(singles([0.1, 0.2, -0.3, 1])).p).toBe(10 / 16);
  });

  it("has no interval for five games, and the whole range for six", () => {
    expect(infer(singles([1, 2, 3, 4, 5]))).toMatchObject({ p: 2 / 32, ci: null });
    expect(infer(singles([1, 2, 3, 4, 5, 9]))).toMatchObject({ p: 2 / 64, ci: [1, 9] });
  });

  it("tries every pattern up to twelve games, and draws 5,000 beyond", () => {
    expect(infer(singles(Array(12).fill(1))).p).toBe(2 / 4096);
    expect(infer(singles(Array(70).fill(1))).p).toBe(1 / 5001);
  });

  it("finds nothing in games that cancel but for rounding", () => {
    expect(infer(Array(20).fill([0.1, 0.2, -0.3]))).toMatchObject({ estimate: 0, p: 1, ci: [0, 0], bootstrap: [0, 0] });
  });

  it("resamples whole games", () => {
    // A quarter of the resamples hold one game twice.
    expect(infer([Array(50).fill(0), Array(50).fill(1)]).bootstrap).toEqual([0, 1]);
    expect(infer([[0, 1]])).toMatchObject({ p: 1, bootstrap: null });
  });

  it("gives nothing for no differences, and refuses one that isn't a number", () => {
    expect(infer([[], []])).toBeNull();
    expect(() => infer([[1], [Number.NaN]])).toThrow(RangeError);
  });
});

describe("for any study", () => {
  it("p and the ends of the interval are those of brute force", () => {
    fc.assert(
      fc.property(studies(6, 10), (games) => {
        const { p, ci } = infer(games);
        expect(p).toBe(bruteForceP(games, 0));
        for (const end of ci) expect(bruteForceP(games, end)).toBeGreaterThan(0.05);
        for (const beyond of [ci[0] - 1e-6, ci[1] + 1e-6]) expect(bruteForceP(games, beyond)).toBeLessThanOrEqual(0.05);
      }),
      { seed: 1 },
    );
  });

  it("drawn patterns give nearly the exact p", () => {
    fc.assert(
      fc.property(studies(13, 14), (games) => {
        expect(Math.abs(infer(games).p - bruteForceP(games, 0))).toBeLessThan(0.025);
      }),
      { seed: 2, numRuns: 10 },
    );
  });

  it("the interval leaves out zero exactly when p is at most .05", () => {
    fc.assert(
      fc.property(studies(6, 40), (games) => {
        const { p, ci } = infer(games);
        expect(ci[0] <= 0 && ci[1] >= 0).toBe(p > 0.05);
      }),
      { seed: 3, numRuns: 200 },
    );
  });

  it("neither order nor earlier tests change a bit", () => {
    const random = seededRandom("order");
    fc.assert(
      fc.property(studies(1, 40), (games) => {
        expect(infer(random.shuffle(games.map(random.shuffle)))).toEqual(createInference()(games));
      }),
      { seed: 4, numRuns: 30 },
    );
  });
});

describe("on simulated games whose units share a game's luck", () => {
  const simulate = (random, games, effect) =>
    Array.from({ length: games }, () => {
      const luck = random.normal();
      return Array.from({ length: random.integer(5, 14) }, () => effect + luck + random.normal());
    });

  it.each([8, 30])("%i games hold the level and the coverage", (games) => {
    const random = seededRandom("null", games);
    const runs = Array.from({ length: 1000 });
    const alarms = runs.filter(() => infer(simulate(random, games, 0)).p <= 0.05).length;
    const misses = runs.map(() => infer(simulate(random, games, 2)).ci).filter(([low, high]) => low > 2 || high < 2);
    // 50 are expected, with a standard deviation of 7.
    for (const count of [alarms, misses.length]) expect(Math.abs(count - 50)).toBeLessThanOrEqual(21);
  });

  it("both intervals meet the normal one at 3,000 games", () => {
    const random = seededRandom("large");
    const { estimate, ci, bootstrap } = infer(singles(Array.from({ length: 3000 }, random.normal)));
    const margin = 1.96 / Math.sqrt(3000);
    for (const [low, high] of [ci, bootstrap]) {
      expect(Math.abs((estimate - low) / margin - 1)).toBeLessThan(0.1);
      expect(Math.abs((high - estimate) / margin - 1)).toBeLessThan(0.1);
    }
  });

  it("another seed gives other draws", () => {
    const games = simulate(seededRandom("seed"), 30, 0);
    expect(createInference({ seed: 2 })(games).bootstrap).not.toEqual(infer(games).bootstrap);
  });
});
