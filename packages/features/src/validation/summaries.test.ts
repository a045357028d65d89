import { checkStudy } from "@ceteris/experiment";
import { MEASURES } from "@ceteris/language";
import { LISTENER_QUESTIONS } from "@ceteris/wording/judges";
import { describe, expect, it } from "vitest";
import { summarizeLevels } from "./levels";
import { summarizeListening } from "./listening";
import { measurePassages } from "./measured";
import { drawRewrites, summarizeStrategies } from "./strategies";
import { judgement } from "./validation.fixture";

const [LOW, HIGH] = ["range.low", "range.high"];
const contrasts = [
  [LOW, HIGH],
  [LOW, "control"],
];
const design = { seed: 1, rewriting: checkStudy({ name: "pilot", arms: [LOW, HIGH], contrasts }) };

describe("measures of passages", () => {
  const rewrite = (delivered) => delivered && { delivered, verdict: delivered === "refused" ? "fallback" : "accepted" };
  const passage = (game, low, high = [null, null]) => ({
    passage: { game, seat: "P1", utterances: ["0", "Rest."].map((text) => ({ id: "s1", text })) },
    versions: [
      { arm: LOW, rewrites: low.map(rewrite) },
      { arm: HIGH, rewrites: high.map(rewrite) },
    ],
  });
  /** Every measure is the number that a text starts with, but for one that can't be taken. */
  const measure = async (texts) =>
    texts.map((text) => ({
      ...Object.fromEntries(MEASURES.map(({ name }) => [name, Number.parseFloat(text)])),
      clauses: null,
    }));
  async function found(passages, wanted) {
    const all = (await measurePassages(design, passages, measure)).contrasts;
    const filter = Object.entries({ a: LOW, b: "control", measure: "mattr", sample: "all", ...wanted });
    const matches = all.filter((contrast) => filter.every(([key, value]) => contrast[key] === value));
    expect(matches).toHaveLength(1);
    return matches[0];
  }

  it("weigh games equally, however many passages each has", async () => {
    const passages = [passage(1, ["1", null]), passage(1, ["3", null]), passage(2, ["10", null])];
    expect(await found(passages, {})).toMatchObject({ estimate: 6, games: 2, passages: 3, ci: null });
    expect((await measurePassages(design, passages, measure)).levels[1].means.mattr).toBe(6);
  });

  it("take a passage into a contrast only if it is whole in both conditions", async () => {
    const passages = [
      passage(1, ["5", "Yes."], ["1", "Yes."]),
      passage(2, ["7", "Yes."], ["1", "refused"]),
      passage(3, ["90", "refused"], ["1", "Yes."]),
      passage(4, [null, null], ["1", "Yes."]),
    ];
    expect(await found(passages, {})).toMatchObject({ estimate: 6, passages: 2 });
    expect(await found(passages, { b: HIGH })).toMatchObject({ estimate: 4, passages: 1 });
  });

  it("are repeated on the half whose sentence count changed least", async () => {
    const endings = [null, "A yes. A no.", "A yes. A no. A yes.", "A yes. A no. A yes. A no."];
    const passages = endings.map((ending, index) => passage(index, [String(10 ** index), ending]));
    expect(await found(passages, { sample: "steady" })).toMatchObject({ estimate: 5.5, passages: 2 });
  });

  it("are corrected within their family, to which a missing measure adds no test", async () => {
    const passages = [1, 2, 3, 4, 5, 6].map((game) => passage(game, ["1", null], [game % 2 ? "3" : "-3", null]));
    // Two measures by three contrasts, of which two tests have the least p.
    expect(await found(passages, {})).toMatchObject({ p: 2 / 64, q: (2 / 64) * 3, ci: [1, 1] });
    expect(await found(passages, { measure: "clauses" })).toMatchObject({ estimate: null, p: null, q: null });
  });
});

describe("listeners' verdicts", () => {
  const heard = (game, ...answers) => ({
    passage: { game },
    hearings: answers.map((choices) => ({
      a: LOW,
      b: "control",
      question: LISTENER_QUESTIONS.range,
      model: "m",
      choices,
    })),
  });
  const summary = (...passages) => {
    const { scores, order } = summarizeListening(design, passages);
    return { score: scores[0].estimate, ...order[0], lean: order[0].lean.estimate };
  };

  it.each([
    [["first", "second"], 1, 0, 1],
    [["second", "first"], -1, 0, 1],
    [["first", "first"], 0, 1, 0],
    [["neither", "second"], 0.5, -0.5, 0],
    [["neither", "neither"], 0, 0, 1],
  ])("%j score %d and lean %d", (choices, score, lean, consistent) => {
    expect(summary(heard(1, choices))).toMatchObject({ score, lean, consistent, pairs: 1 });
  });

  it("need both orders", () => {
    expect(summary(heard(1, ["first", null]))).toMatchObject({
      score: null,
      lean: null,
      first: 0,
      pairs: 0,
      invalid: 1,
    });
  });

  it("are averaged over listeners, then passages, then games", () => {
    const [a, b] = [
      ["first", "second"],
      ["second", "first"],
    ];
    expect(summary(heard(1, a, a, a), heard(1, a, b), heard(2, b)).score).toBe(-0.25);
  });
});

describe("CEFR bands", () => {
  it("differ only where both conditions were rated", () => {
    const rated = (game, original, low) => ({
      passage: { game, seat: "P1" },
      ratings: [
        { arm: "control", rating: { band: original, quote: "a b" } },
        { arm: LOW, rating: low && { band: low, quote: "a b" } },
      ],
    });
    const { bands, contrasts } = summarizeLevels(design, [rated(1, "C", "A"), rated(2, "B", null)]);
    expect(bands[1]).toEqual({ arm: LOW, counts: { A: 1, B: 0, C: 0 }, unrated: 1 });
    expect(contrasts[0]).toMatchObject({ estimate: -2, passages: 1 });
  });
});

describe("the politeness of rewrites", () => {
  const row = (arm, condition, judged, before) => ({
    arm,
    condition,
    judged: judgement(judged),
    before: before ? judgement(before) : null,
  });

  it("is matched with the assigned strategy, or else with the original's label", () => {
    const { rows, agreement } = summarizeStrategies([
      row("politeness.trust_bald", "bald", "bald"),
      row("politeness.trust_bald", "positive", "undecided"),
      row("positive", "positive", "negative", "negative"),
      row("positive", "positive", "positive", "bald"),
      row("positive", "positive", "undecided", "undecided"),
    ]);
    expect(rows.map(({ assigned, matched, n }) => [assigned, matched, n])).toEqual([
      ["bald", 1, 1],
      ["positive", 0, 1],
      [null, 1, 3],
    ]);
    expect(agreement).toMatchObject({ n: 2, agreed: 1 });
  });

  it("is judged on so many different texts of each arm", () => {
    const delivered = [..."aaaa", ..."bcdef"].map((text) => ({ arm: text === "a" ? LOW : HIGH, condition: "", text }));
    expect(drawRewrites(delivered, 3, 1).map(({ arm }) => arm)).toEqual([LOW, HIGH, HIGH, HIGH]);
  });
});
