import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readLabelled, scoreJudge } from "./labelled";
import { judgement } from "./validation.fixture";

const read = (text, settings = {}) => readLabelled(text, "labels.csv", { seed: 1, ...settings });

describe("a labelled file", () => {
  it.each([
    ["Bald on record", "bald"],
    ["off-record", "off_record"],
    ["Off\u2013record.", "off_record"],
    ["bald\u200b", "bald"],
    ["positive_politeness", "positive"],
    ["positive|negative", "mixed"],
    ["bald | bald_on_record", "bald"],
    ["ambiguous", "mixed"],
  ])("may write %s for %s", (written, label) => {
    expect(read(`text,label\nVote now.,${written}`).rows[0].labels).toEqual([label]);
  });

  it.each([
    [
      "text,label\nVote now.,postive",
      {},
      'labels.csv, line 2, column "label": "postive" is not a politeness strategy. Did you mean "positive"?',
    ],
    ["words,label\nVote now.,bald", {}, "name the column that holds the text. Its columns are: words, label."],
    ["text,gold\nVote now.,bald", {}, "name the columns that hold labels"],
    ["text,gold\nVote now.,bald", { labelColumns: ["golf"] }, 'has no column "golf". Did you mean "gold"?'],
  ])("is refused with the cause: %j", (text, settings, message) => {
    expect(() => read(text, settings)).toThrow(message);
  });

  it("may have its columns' names typed as words", () => {
    const { file } = read("The words,Gold label\nVote now.,bald", {
      textColumn: "the_words",
      labelColumns: ["gold_label"],
    });
    expect([file.textColumn, file.labelColumns]).toEqual(["The words", ["Gold label"]]);
  });

  it("gives no number for a row that is unlabelled, too short or not English, and counts them", () => {
    const lines = [
      "Vote now.,bald",
      "Vote later.,NaN",
      "No,bald",
      ",bald",
      "Ich glaube wirklich dass dieser Spieler lügt,bald",
    ];
    const { rows, notes } = read(["Words,Gold", ...lines].join("\n"), { textColumn: "words", labelColumns: ["gold"] });
    expect(rows.map(({ line }) => line)).toEqual([2]);
    expect(notes).toEqual([
      "Left out as unlabelled: 1 of 5 rows.",
      "Left out as too short, at under two words: 2 of 4 labelled rows.",
      "Left out as not recognised as English: 1 of 4 labelled rows.",
    ]);
  });
});

describe("the judge's score", () => {
  it("is against the columns where they agree, each column, and its rows with one strategy", () => {
    const rows = [
      [["bald", "bald"], "bald"],
      [["positive", "positive"], "undecided"],
      [["mixed", "bald"], "bald"],
      [["bald", null], "bald"],
    ].map(([labels, judged]) => ({ labels, judged: judgement(judged) }));
    expect(scoreJudge(["x", "y"], rows).comparisons.map(({ against, agreed, n }) => [against, agreed, n])).toEqual([
      ["all columns, where they agree", 1, 2],
      ["x", 2, 4],
      ["x, rows with one strategy", 2, 3],
      ["y", 2, 3],
    ]);
  });

  it("takes an empty cell for no dissent, and has nothing to say of an empty column", () => {
    const rows = [{ labels: ["bald", "bald", null], judged: judgement("bald") }];
    expect(scoreJudge(["x", "y", "z"], rows).comparisons.map(({ n }) => n)).toEqual([1, 1, 1]);
  });
});

const DATA = new URL("../../../../../shared/data/", import.meta.url);
if (!existsSync(DATA)) console.warn("Skipped the published politeness labels: there is no ../shared.");

describe.skipIf(!existsSync(DATA))("published labels", () => {
  const published = (name, settings) => read(readFileSync(new URL(name, DATA), "utf8"), settings);

  it("of the paper give its κ of 0.77, with one rater in the judge's place", () => {
    const { file, rows } = published("lurk/politeness-items.csv", {
      labelColumns: ["strategy_rater_1", "strategy_rater_2"],
    });
    const judged = rows.map((row) => ({ ...row, judged: judgement(row.labels[1]) }));
    const [consensus, first] = scoreJudge(file.labelColumns, judged).comparisons;
    expect([file.textColumn, consensus.n, first.n, first.agreed]).toEqual(["rewrite", 43, 52, 43]);
    expect(first.kappa).toBe(1571 / 2039);
  });

  it("of Zhao and Hawkins are read with no column named", () => {
    const { file, rows } = published("zhao-hawkins/politeness.csv", {});
    expect([file.textColumn, file.labelColumns, rows.length]).toEqual(["response", ["strategies"], 1230]);
  });
});
