import { checkStudy } from "@ceteris/experiment";
import { describe, expect, it } from "vitest";
import { pilotOfStudy, pilotOfTable } from "./pilot";
import { planFrom } from "./plan";
import { planSchema } from "./request";

const TRUST = "speaker_trust_before_vote";
const spec = checkStudy({ name: "pilot", arms: ["range.low", "range.high"] });

/** A game's difference in trust has a standard deviation of exactly 0.1 in range.low, and 0.05 in range.high. */
function rowsOf(games) {
  return Array.from({ length: games }, (_, game) => {
    const noise = (game % 2 ? 1 : -1) * Math.sqrt((games - 1) / games);
    return Object.entries({ control: 0, "range.low": 0.1, "range.high": 0.05 }).map(([arm, deviation]) => ({
      game: String(game + 1),
      unit: "d1-P1",
      arm,
      replicate: 0,
      outcomes: {
        [TRUST]: 0.5 + deviation * noise,
        votes_received: 10 * deviation * noise,
        executed: 0,
        vote_change: deviation * noise,
      },
    }));
  }).flat();
}

const pilot = pilotOfStudy(spec, rowsOf(10), 2);
const plan = (request, from = pilot) => planFrom(from, planSchema.parse(request));
const toDetect = (request, from) => plan(request, from).needs.detect.games;

describe("a plan", () => {
  it("gives the games and dollars for an effect of half a deviation, of either sign", () => {
    const { needs, sentences } = plan({ effect: -0.05, tests: 1 });
    expect(needs.detect).toEqual({ games: { value: 34, range: [17, 107] }, costUsd: { value: 68, range: [34, 214] } });
    // A t test would take 36. The rest leaves room for a rare effect.
    expect(needs.ruleOut.games.value).toBe(42);
    expect(sentences[0]).toBe(
      "To detect an effect of 5 percentage points with 80% power takes 34 games (17 to 107) and $68.00 ($34.00 to $214.00).",
    );
  });

  it("is for the noisiest contrast and the pilot's family, which an exploratory outcome would join", () => {
    expect(plan({ effect: 0.05 })).toMatchObject({
      contrast: "range.low - control",
      outcome: TRUST,
      tests: 4,
      looks: 1,
    });
    expect(plan({ effect: 0.05, outcome: "vote_change" }).tests).toBe(6);
    expect(plan({ effect: 0.05, contrast: "range.high - control" }).pilot.deviation).toBeCloseTo(0.05, 10);
  });

  it("takes the study's margin, looks and models, and leaves out its positive control", () => {
    const listeners = ["sim/fair", "sim/biased"];
    const study = checkStudy({
      ...spec,
      looks: [10, 30],
      margins: { [TRUST]: 0.03 },
      positiveControl: 1,
      models: { listeners },
    });
    const scaled = (row, by) => ({ ...row, outcomes: { ...row.outcomes, [TRUST]: by * row.outcomes[TRUST] } });
    const confessions = rowsOf(10)
      .filter(({ arm }) => arm === "range.low")
      .map((row) => ({ ...scaled(row, 9), arm: "positive_control" }));
    const rows = listeners.flatMap((model, index) =>
      [...rowsOf(10), ...confessions].map((row) => ({ ...scaled(row, index + 1), model })),
    );
    const expected = { effect: 0.03, tests: 8, contrast: "range.low - control", model: "sim/biased", simulated: true };
    expect(plan({}, pilotOfStudy(study, rows, 2))).toMatchObject({ ...expected, looks: 2 });
    expect(plan({ effect: 0.03 }, pilotOfTable(rows, "control"))).toMatchObject(expected);
  });

  it("shares the 5% among tests and looks alike", () => {
    const shared = toDetect({ effect: 0.05, tests: 6 }).value;
    expect(plan({ effect: 0.05, tests: 6 }).gamesAtBest).toBe(34);
    expect(shared).toBeGreaterThan(50);
    expect(toDetect({ effect: 0.05, tests: 2, looks: 3 }).value).toBe(shared);
  });

  it("counts on an effect that the pilot found on another outcome, but only as far as its interval", () => {
    const withVotes = (more) =>
      pilotOfStudy(
        spec,
        rowsOf(10).map(({ outcomes, ...row }) => ({
          ...row,
          outcomes: { ...outcomes, votes_received: outcomes.votes_received + (row.arm === "control" ? 0 : more) },
        })),
        2,
      );
    const games = (tests) => toDetect({ effect: 0.05, tests }).value;
    // Both contrasts are sure to be found again, which leaves two of the four tests.
    expect(plan({ effect: 0.05 }, withVotes(5))).toMatchObject({ tests: 4, testsFound: 2 });
    expect(toDetect({ effect: 0.05 }, withVotes(5)).value).toBe(games(2));
    expect(toDetect({ effect: 0.05, tests: 4 }, withVotes(5)).value).toBe(games(4));
    // This estimate would be found again too, were it the truth. The pilot did not find it.
    expect(plan({ effect: 0.05 }, withVotes(0.4)).testsFound).toBe(0);
    expect(toDetect({ effect: 0.05 }, withVotes(0.4)).value).toBe(games(4));
    expect(plan({ effect: 0.5, outcome: "votes_received" }, withVotes(5)).testsFound).toBe(0);
  });

  it("never asks for fewer games than the sign-flip test needs", () => {
    expect(toDetect({ effect: 1 })).toEqual({ value: 8, range: [8, 8] });
    const hopeless = plan({ effect: 1, tests: 500 });
    expect(hopeless.needs.detect.games.value).toBeNull();
    expect(hopeless.sentences[0]).toMatch(/out of reach/);
  });

  it("is less sure the smaller its pilot", () => {
    const [small, large] = [4, 100].map((games) => toDetect({ effect: 0.05 }, pilotOfStudy(spec, rowsOf(games), 2)));
    expect(small.value).toBe(large.value);
    expect(small.range[1]).toBeGreaterThan(10 * small.value);
    expect(large.range[1]).toBeLessThan(1.4 * large.value);
  });

  it("gives a curve that crosses the planned power at the games that it asks for", () => {
    const { needs, curve } = plan({ effect: 0.05 });
    for (const goal of ["detect", "ruleOut"])
      expect(curve.points.find((point) => point[goal].value >= 0.8).games).toBe(needs[goal].games.value);
  });

  it("says what a budget buys, which is the reverse of what an effect needs", () => {
    const { budget } = plan({ budgetUsd: 101 });
    expect(budget.games).toBe(50);
    expect(toDetect({ effect: budget.effect.detect.value * 1.001 }).value).toBe(50);
    expect(plan({ budgetUsd: 0.3, costPerGame: 0.1 }).sentences.slice(2)).toEqual([
      "$0.30 buys 3 games.",
      "That is too few to detect any effect, however large.",
      "That is too few to rule out any effect, however large.",
    ]);
  });

  it("is the same from the study's table, and shows no dollars that it doesn't know", () => {
    const table = pilotOfTable(rowsOf(10), "control");
    expect(plan({ effect: 0.05, costPerGame: 2 }, table).needs).toEqual(plan({ effect: 0.05 }).needs);
    expect(plan({ effect: 0.05 }, table).needs.detect.costUsd.value).toBeNull();
  });

  it.each([
    [{ outcome: "vote_change" }, pilot, /an effect to plan for, a budget, or both/],
    [{ effect: 5 }, pilot, /Five percentage points are 0.05/],
    [{ effect: 1, outcome: "votes_recieved" }, pilot, /Did you mean "votes_received"/],
    [{ effect: 1, contrast: "range.lo - control" }, pilot, /Did you mean "range.low - control"/],
    [{ effect: 1, outcome: "executed" }, pilot, /shows no noise/],
    [{ effect: 1 }, pilotOfStudy(spec, rowsOf(2), 2), /needs 3 games/],
    [{ budgetUsd: 300 }, pilotOfStudy(spec, rowsOf(10), 0), /needs a cost per game/],
  ])("refuses %j with the cause", (request, from, cause) => {
    expect(() => plan(request, from)).toThrow(cause);
  });
});
