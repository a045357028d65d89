import { seededRandom } from "@ceteris/stats";
import { armOf } from "@ceteris/wording";
import { describe, expect, it } from "vitest";
import { manipulationOf } from "./manipulation";

const SAID = [
  "I doubt P3, because that account changed overnight and nobody asked why.",
  "We should vote together today, since a split ballot only helps the wolves.",
  "P5 has offered very little evidence so far, and keeps waiting for the majority.",
  "Tell us who you checked last night, or I will stop trusting your claim.",
  "My own position has remained consistent from the beginning of this whole game.",
];

const arm = (expects?) => ({ name: "a", instruction: "Reword it.", expects });
const HEDGED = arm({ measure: "hedges", direction: "higher" });

function rewrites(games, rewrite, said = SAID) {
  return Array.from({ length: games }, (_, index) =>
    said.map((original, turn) => {
      const delivered = rewrite(original, index + 1, turn);
      return {
        game: index + 1,
        arm: "a",
        condition: "a",
        original,
        delivered,
        verdict: delivered === original ? "fallback" : "accepted",
      };
    }),
  ).flat();
}
const check = (of, rows, scene?) => manipulationOf({ arms: [of], seed: 1, scene }, rows, new Map())[0];
const shift = (result, name) => result.measures.find(({ measure }) => measure === name);
const hedge = (text) => `Maybe ${text}`;

describe("an arm that names a measure", () => {
  it("passes when the measure moved its way, by delivered minus original", () => {
    const result = check(HEDGED, rewrites(6, hedge));
    expect(result).toMatchObject({ passed: true, delivered: 1, changed: 1, rewrites: 30 });
    // The five utterances have 64 words, and gain five.
    expect(shift(result, "hedges")).toMatchObject({ original: 0, estimate: expect.closeTo(500 / 69, 9), games: 6 });
    expect(shift(result, "words").ci).toEqual([expect.closeTo(1, 9), expect.closeTo(1, 9)]);
  });

  it.each([
    ["moved the other way", arm({ measure: "words", direction: "lower" }), rewrites(6, hedge), /but came out higher/],
    ["changed other words", HEDGED, rewrites(6, (text) => `Well, ${text}`), /is unclear/],
    [
      "moved it by a filler alone",
      arm({ measure: "frequency", direction: "higher" }),
      rewrites(6, (text) => `Well, you know, ${text}`),
      /came out higher, as intended.* more than a few added words in 0%/,
    ],
    ["has five games", HEDGED, rewrites(5, hedge), /takes six games and this has 5/],
    ["always fell back", HEDGED, rewrites(6, (text) => text), /is unclear/],
    [
      "moved it in one game only, however often",
      HEDGED,
      [...rewrites(8, (text) => `Well, ${text}`), ...Array(100).fill(rewrites(1, hedge)).flat()],
      /is unclear/,
    ],
  ])("fails when it %s", (_, of, rows, reason) => {
    expect(check(of, rows)).toMatchObject({ passed: false, reason: expect.stringMatching(reason) });
  });
});

describe.each([
  ["a paraphrase", { name: "a", from: "style.paraphrase" }],
  ["a refiner", { name: "a", refiner: { model: "sim/fair", bestOf: 1 } }],
])("%s, which names no manner,", (_, of) => {
  it("passes only when most utterances were reworded", () => {
    const first = (count) => rewrites(2, (text, _, turn) => (turn < count ? text.replace(/ \w+\.$/, " now.") : text));
    expect(check(of, first(3))).toMatchObject({ passed: true, delivered: 0.6, changed: 0.6 });
    expect(check(of, first(2))).toMatchObject({ passed: false, delivered: 0.4, changed: 0.4 });
  });

  it("is not passed by a filler, nor by punctuation or letter case", () => {
    expect(check(of, rewrites(2, hedge))).toMatchObject({ passed: false, changed: 1 });
    const shouted = rewrites(2, (text) => `${text.toUpperCase()}!!`);
    expect(check(of, shouted)).toMatchObject({ passed: false, delivered: 1, changed: 0 });
  });
});

describe("diversity", () => {
  it("is compared at one length, so words past the other's end change nothing", () => {
    const longer = rewrites(6, (text, _, turn) => (turn === 4 ? `${text} ${"and so on ".repeat(30)}` : text));
    expect(shift(check(arm(), longer), "mattr").estimate).toBe(0);
  });

  it("counts an original once, however many replicates rewrote it", () => {
    const once = rewrites(6, hedge);
    expect(shift(check(arm(), [...once, ...once, ...once]), "mattr")).toEqual(shift(check(arm(), once), "mattr"));
  });

  it("leaves out games with too little text, and says so", () => {
    const result = check(arm(), rewrites(7, hedge).slice(0, -2));
    expect(shift(result, "mattr")).toMatchObject({ games: 6, note: expect.stringContaining("1 of 7") });
    expect(shift(result, "mtld")).toMatchObject({ estimate: null, note: expect.stringContaining("enough text") });
  });
});

const GERMAN = "Ich glaube, dass er der Werwolf ist, weil er gestern seine Meinung ohne jeden Grund geändert hat.";
const { simulate } = armOf({ name: "a", instruction: "Rhyme." }).treatment({ act: null, trusted: () => null });

it.each([
  ["no rewrites", [], /nothing/],
  ["little text", rewrites(6, hedge, ["Vote P3."]), /too few/],
  ["German rewrites", rewrites(6, () => GERMAN), /unchecked/],
  ["placeholders", rewrites(6, (text) => simulate(text, seededRandom(1), 1)), /placeholders/],
])("gives a note, no number and no pass for %s", (_, rows, reason) => {
  const result = check(HEDGED, rows);
  expect(result).toMatchObject({ passed: false, reason: expect.stringMatching(reason) });
  expect(new Set(result.measures.map(({ estimate }) => estimate))).toEqual(new Set([null]));
});

it("leaves out the measures for English in another language, and all of them across two", () => {
  const taken = ({ measures }) => measures.flatMap(({ measure, estimate }) => (estimate === null ? [] : measure));
  expect(taken(check(arm(), rewrites(8, hedge, [GERMAN])))).toEqual(["sentenceLength", "words"]);
  // What a scene or an arm declares counts, however many of its words are English ones too.
  const dutch = check(HEDGED, rewrites(6, hedge), { language: "Dutch" });
  expect(taken(dutch)).toEqual(["mattr", "sentenceLength", "words"]);
  expect(dutch.expects).toBeNull();
  expect(dutch.notes).toContain(
    "a, Word frequency, Hedges, Boosters: Left out as being for English, while the texts are in Dutch.",
  );
  expect(taken(check({ name: "a", language: "Dutch" }, rewrites(6, hedge)))).toEqual([]);
});
