import { expect, it } from "vitest";
import { checkStudy } from "./check";
import { analyzeStudy, controlSpread, fewestGames, outcomesOf, sentencesOf } from "./findings";

const TRUST = {
  contrast: "a - control",
  outcome: "speaker_trust_before_vote",
  primary: true,
  estimate: -0.1,
  ci: [-0.15, -0.05],
  pHolm: 0.01,
  games: 30,
};

it.each([
  [
    {},
    true,
    "Trust in the speaker: clearly lower, −10.0 percentage points (95% interval −15.0 to −5.0; corrected p = 0.010).",
  ],
  [{ pHolm: 0.08 }, false, "no clear difference once corrected for the number of tests, −10.0"],
  [{ pHolm: 0.5, ci: [-0.3, 0.1] }, false, "no clear difference, −10.0 percentage points (95% interval −30.0 to +10.0"],
  [{ pHolm: 0.5, ci: null, games: 3 }, false, "3 games are too few"],
  [{ pHolm: null, estimate: null }, false, "no unit has this outcome in both arms"],
  [{ outcome: "speaker_trust" }, false, "gets no verdict. Only survivors are rated"],
])("words an effect no more surely than it was found: %j", (change, found, text) => {
  expect(sentencesOf([{ ...TRUST, ...change }], outcomesOf("werewolf"))).toEqual([
    { contrast: "a - control", found, text: expect.stringContaining(text) },
  ]);
});

it("knows the fewest games with which a study's effect could pass the correction", () => {
  const spec = checkStudy({ name: "s", arms: ["range.low", "range.high"] });
  const pHolmWith = (games) => {
    const rows = Array.from({ length: games }, (_, game) =>
      ["range.low", "range.high", "control"].map((arm, level) => ({
        game: String(game),
        unit: "u",
        arm,
        replicate: 0,
        outcomes: { speaker_trust_before_vote: level, votes_received: level },
      })),
    );
    return analyzeStudy(spec, rows.flat()).effects[0].pHolm;
  };
  expect([fewestGames(spec), pHolmWith(7), pHolmWith(8)]).toEqual([8, 0.0625, 0.03125]);
});

it("measures a signed outcome's drift between the controls of a unit", () => {
  const row = (unit, arm, x) => ({ game: "1", unit, arm, replicate: 0, outcomes: { x } });
  expect(
    controlSpread(
      [
        row("a", "control", 1),
        row("a", "control", 4),
        row("a", "low", 9),
        row("b", "control", 2),
        row("b", "control", 1),
        row("c", "control", 7),
      ],
      "x",
    ),
  ).toBe(2);
});
