import { InputError } from "@ceteris/input";
import { seededRandom } from "@ceteris/stats";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { analyze } from "./analyze";
import { Crossing } from "./crossing";
import { anyRows, plan, row } from "./rows.fixture";
import { formatOutcomeTable, parseOutcomeTable } from "./table";
import { Units } from "./units";

const uneven = [
  row("g10", "u1", "control", 0, { x: 1 }),
  row("g10", "u1", "control", 1, { x: 3 }),
  row("g10", "u1", "low", 0, { x: 6 }),
  row("g10", "u2", "control", 0, { x: 4 }),
  row("g10", "u2", "control", 1, { x: null }),
  row("g10", "u2", "low", 0, { x: 6 }),
  row("g2", "u1", "control", 0, { x: 9 }),
  row("g2", "u1", "low", 0, { x: 0 }),
  row("g3", "u1", "control", 0, { x: 1 }),
  row("g3", "u1", "low", 0, { x: null }),
];

/** Eight games in which every arm beats the control on every outcome, so each p is 2/256. */
function sweep(arms, outcomes) {
  const all = (value) => Object.fromEntries(outcomes.map((outcome) => [outcome, value]));
  return [..."abcdefgh"].flatMap((game) => [
    row(game, "u", "control", 0, all(0)),
    ...arms.map((arm) => row(game, "u", arm, 0, all(1))),
  ]);
}

describe("an effect", () => {
  it("averages replicates within a unit, and leaves out what is missing", () => {
    const { control, effects } = analyze(uneven, plan);
    expect(control).toEqual({ x: 4 });
    expect(effects).toMatchObject([{ contrast: "low - control", estimate: -1, games: 2, units: 3, ci: null }]);
  });

  it("can weigh games equally", () => {
    const { control, effects } = analyze(uneven, { ...plan, weighting: "games" });
    expect(control).toEqual({ x: 13 / 3 });
    expect(effects[0].estimate).toBe(-3);
  });

  it("can be traced to its units", () => {
    expect(
      new Units(uneven).list(new Crossing(["low", "control"], []).contrastOf({ contrast: "low - control" }), "x"),
    ).toEqual([
      { game: "g2", unit: "u1", a: 0, b: 9, difference: -9 },
      { game: "g10", unit: "u1", a: 6, b: 2, difference: 4 },
      { game: "g10", unit: "u2", a: 6, b: 4, difference: 2 },
    ]);
  });

  it("is null, not zero, before there are rows", () => {
    const blank = { estimate: null, ci: null, bootstrap: null, p: null, pHolm: null, games: 0, units: 0 };
    expect(analyze([], { ...plan, arms: ["low"], outcomes: ["x"] })).toEqual({
      control: { x: null },
      effects: [{ contrast: "low - control", outcome: "x", primary: true, ...blank }],
    });
  });

  it("is not made from the rounding of unequal numbers of replicates", () => {
    const rows = [..."abcdefgh"].flatMap((game) => [
      ...[0, 1].map((replicate) => row(game, "u", "control", replicate, { x: 0.1 })),
      ...[0, 1, 2].map((replicate) => row(game, "u", "low", replicate, { x: 0.1 })),
    ]);
    expect(analyze(rows, plan).effects).toMatchObject([{ estimate: 0, p: 1, ci: [0, 0] }]);
  });

  it("pairs rows only within a model, and says when it spans several", () => {
    const rows = [
      row("g", "u", "control", 0, { x: 0 }, { model: "a" }),
      row("g", "u", "low", 0, { x: 1 }, { model: "a" }),
      row("g", "u", "control", 0, { x: 100 }, { model: "b" }),
    ];
    expect(analyze(rows, plan)).toMatchObject({ effects: [{ estimate: 1, units: 1 }], pooledModels: ["a", "b"] });
    expect(analyze(rows.slice(0, 2), plan)).not.toHaveProperty("pooledModels");
  });

  it("is the same to the last bit in any order of rows, and after a trip through CSV", () => {
    fc.assert(
      fc.property(anyRows, (rows) => {
        const result = analyze(rows, plan);
        expect(analyze(seededRandom("rows").shuffle(rows), plan)).toEqual(result);
        const text = formatOutcomeTable(rows, ["votes", "trust"]);
        expect(analyze(parseOutcomeTable(text, "t.csv"), plan)).toEqual(result);
      }),
      { seed: 1, numRuns: 25 },
    );
  });
});

describe("a plan", () => {
  const primaries = (outcomes, primary) =>
    analyze(sweep(["low"], outcomes), { ...plan, primary })
      .effects.filter((effect) => effect.primary)
      .map((effect) => effect.outcome);

  it("takes our primary outcomes if present, else all, unless it names its own", () => {
    const ours = ["speaker_trust_before_vote", "votes_received"];
    expect(primaries([...ours, "x"])).toEqual(ours);
    expect(primaries(["Votes Received", "x"])).toEqual(["Votes Received"]);
    expect(primaries(["x", "y"])).toEqual(["x", "y"]);
    expect(primaries([...ours, "x"], ["X"])).toEqual(["x"]);
  });

  it("corrects primary and other effects as two families, each test once, and none without data", () => {
    const { effects } = analyze(sweep(["high", "low"], ["x", "y", "z"]), {
      ...plan,
      arms: ["low", "empty"],
      contrasts: [["low", "control"]],
      primary: ["x"],
    });
    expect(effects.map(({ contrast, outcome, pHolm }) => `${contrast} ${outcome} ${pHolm && pHolm * 128}`)).toEqual([
      ...["x 2", "y 4", "z 4"].map((test) => `low - control ${test}`),
      ...["x null", "y null", "z null"].map((test) => `empty - control ${test}`),
      ...["x 2", "y 4", "z 4"].map((test) => `high - control ${test}`),
    ]);
  });

  it.each([
    [{ control: "base" }, 'The control arm "base" is unknown. The arms are: control, low.'],
    [{ contrasts: [["low", "hihg"]] }, `The contrast's arm "hihg" is unknown. The arms are: control, low.`],
    [{ contrasts: [["low", "low"]] }, 'The contrast "low - low" compares an arm with itself.'],
    [{ primary: ["y"] }, 'The primary outcome "y" is unknown. The outcomes are: x.'],
  ])("with %j is refused", (change, message) => {
    expect(() => analyze(uneven, { ...plan, ...change })).toThrow(new InputError(message));
  });
});
