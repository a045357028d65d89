import { words } from "@ceteris/language";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { drawPassages, originalOf } from "./passages";
import { imported, talk } from "./validation.fixture";

const speech = (seat, sizes, word = "word") => sizes.map((size) => [seat, `${word} `.repeat(size).trim()]);
const draw = (most, seed, ...games) =>
  drawPassages(imported(...games.map((lines) => talk(...lines))).games, most, seed);

describe("a passage", () => {
  it("is 150 to 250 words of one player's whole utterances, in the order spoken", () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 100 }), { minLength: 8, maxLength: 30 });
    const check = fc.property(sizes, fc.nat(), (lengths, seed) => {
      const lines = speech("P1", lengths).flatMap((line) => [line, ["P2", "no"]]);
      const { passages } = draw(9, seed, lines);
      expect(passages).toHaveLength(lengths.reduce((a, b) => a + b) < 150 ? 0 : 1);
      for (const passage of passages) {
        const at = passage.utterances.map(({ id }) => Number(id.slice(1)) - 1);
        expect(at).toEqual(at.toSorted((a, b) => a - b));
        expect(passage.utterances.map(({ text }) => ["P1", text])).toEqual(at.map((index) => lines[index]));
        expect(words(originalOf(passage)).length).toBeGreaterThanOrEqual(150);
        expect(words(originalOf(passage)).length).toBeLessThanOrEqual(250);
      }
    });
    fc.assert(check, { seed: 1, numRuns: 50 });
  });

  it("draws on the early, middle and late thirds, as the seed decides", () => {
    const ids = (seed) => draw(1, seed, speech("P1", Array(30).fill(75))).passages[0].utterances.map(({ id }) => id);
    expect(ids(1).map((id) => Math.ceil(Number(id.slice(1)) / 10))).toEqual([1, 2, 3]);
    expect(ids(1)).toEqual(ids(1));
    expect(ids(1)).not.toEqual(ids(2));
  });

  it("comes from every game before any game gives a second", () => {
    const game = [...speech("P1", [80, 80]), ...speech("P2", [80, 80])];
    const { passages } = draw(4, 1, game, game, game);
    expect(passages.map((passage) => passage.game)).toEqual([1, 2, 3, 1]);
    expect(draw(2, 1, game, game, game).passages).toEqual(passages.slice(0, 2));
  });

  it("is not made of too few words, of whispers or of another language, and notes say so", () => {
    const whisper = ["P2", "word ".repeat(200), ["P2"]];
    expect(draw(9, 1, [...speech("P1", [149]), whisper, ...speech("P3", [90, 90], "Dorfbewohner")])).toEqual({
      passages: [],
      notes: [
        "Left out as too short: 1 of 2 speakers gave no passage of 150 to 250 words.",
        "Left out as not recognised as English: 1 of 1 passages.",
      ],
    });
  });
});
