import { expect, it } from "vitest";
import { checkStudy } from "../design/check";
import { analyzeStudy, controlSpread, fewestGames } from "./findings";

it("knows the fewest games with which a study's effect could pass the correction", () => {
  const spec = checkStudy({ name: "s", arms: ["range.low", "range.high"], paraphrase: false });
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
