import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { mattr, mtld } from "./diversity";
import { meanWordFrequency } from "./frequency";
import { measureText } from "./measure";

it("averages the type-token ratio over every window of 50 words", () => {
  const fifty = Array.from({ length: 50 }, (_, index) => `w${index}`);
  expect(mattr([...fifty, "w1"])).toBeCloseTo((50 / 50 + 49 / 50) / 2, 12);
  expect(mattr(["a", "b", "a", "c"])).toBe(0.75);
});

it("ends a factor when the ratio falls below 0.72, and counts what is left as a part of one", () => {
  // Forward: "a a" is a factor, and "b c d" nothing. Backward: "d c b a a" is (1 - 0.8) / 0.28 of one.
  expect(mtld([..."aabcd"])).toBeCloseTo((5 / 1 + 5 / (0.2 / 0.28)) / 2, 12);
  expect(mtld([..."abcd"])).toBeNull();
});

it("gives rates of hedges and boosters for each 100 words", () => {
  const measures = measureText("I think P3 is probably lying. P4 is clearly honest, but not obviously so.");
  expect(measures).toMatchObject({ words: 12, sentenceLength: 6, hedges: 200 / 12, boosters: 100 / 12 });
});

it.each([
  [
    "Ich glaube, dass er der Werwolf ist, weil er gestern seine Meinung ohne jeden Grund geändert hat.",
    /measures are for English/,
  ],
  [
    "Creo que él es el hombre lobo, porque ayer cambió de opinión sin dar ninguna razón a nadie.",
    /measures are for English/,
  ],
  [
    "Je pense qu'il est le loup, parce qu'hier il a changé d'avis sans donner la moindre raison.",
    /measures are for English/,
  ],
  ["私は彼が人狼だと思います。昨日、理由もなく意見を変えたからです。", /measures are for English/],
  ["Vote P3.", /too short/],
  ["", /too short/],
])("gives a note and no number for %j", (text, note) => {
  const { words: _, notes, ...numbers } = measureText(text);
  expect([new Set(Object.values(numbers)), notes]).toEqual([new Set([null]), [expect.stringMatching(note)]]);
});

const DATA = new URL("../../../../shared/data/", import.meta.url);
const read = (name) => readFileSync(new URL(name, DATA), "utf8");

describe.skipIf(!existsSync(DATA))("against published figures (skipped without ../shared)", () => {
  it("gives the MTLD of koRpus and the MATTR of lexical_diversity", () => {
    for (const known of JSON.parse(read("lexical-diversity.json"))) {
      expect(measureText(known.text)).toMatchObject({
        words: known.words,
        mattr: expect.closeTo(known.mattr, 9),
        mtld: expect.closeTo(known.mtld, 9),
      });
    }
  });

  it("finds the paper's low rewrites plainer than their originals, its high ones rarer, and all of them English", () => {
    const rows = read("lurk/range-rewrites.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .filter(({ accepted }) => accepted);
    const shift = (arm) =>
      rows
        .filter(({ level }) => level === arm)
        .reduce((sum, row) => sum + meanWordFrequency(row.rewrite) - meanWordFrequency(row.original), 0);
    expect([Math.sign(shift("range.low")), Math.sign(shift("range.high"))]).toEqual([1, -1]);
    expect(rows.filter(({ rewrite }) => measureText(rewrite).frequency === null)).toEqual([]);
  });
});
