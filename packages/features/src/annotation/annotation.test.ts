import { compareRaters } from "@ceteris/features/validation";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { describe, expect, it } from "vitest";
import { drawItems } from "./items";
import { questionsOf } from "./questions";
import { disputed, formatLabels, reportOf } from "./report";
import { labelsOf, placeItems, showItem } from "./sheet";
import { formatSheet, parseSheet } from "./sheet-file";
import { pairedPassages } from "./sources";

const rewrite = (index, condition) => ({
  game: 1,
  speaker: "P1",
  text: `Rewrite ${index}/${condition.length}.`,
  other: `Original ${index}.`,
  condition,
});
const rewrites = (count, condition) => Array.from({ length: count }, (_, index) => rewrite(index, condition));
const POLITENESS = questionsOf({ kind: "politeness", prompt: null });
const PAIRS = questionsOf({ kind: "pairs", prompt: 'Which item, if any,\nis a "choice"; or not?' });

describe("a sample", () => {
  const pool = [...rewrites(200, "bald"), ...rewrites(30, "positive")];

  it("takes the conditions evenly, each original once, and is fixed by its seed", () => {
    const items = drawItems(pool, 20, 1);
    expect(items.filter(({ condition }) => condition === "bald")).toHaveLength(10);
    expect(new Set(drawItems(pool, 500, 1).map(({ other }) => other)).size).toBe(drawItems(pool, 500, 1).length);
    expect(drawItems(pool, 500, 1)).toHaveLength(200);
    expect(drawItems(pool, 20, 1)).toEqual(items);
    expect(drawItems(pool, 20, 2)).not.toEqual(items);
  });

  it("pairs two versions of one passage, and only where it has both", () => {
    const pair = (arm, passage) => ({
      game: 1,
      seat: "P1",
      a: { arm, text: `${arm} ${passage}` },
      b: { arm: "control", text: passage },
    });
    const pairs = [pair("low", "one"), pair("low", "two"), pair("neutral", "three"), pair("neutral", "two")];
    const texts = (beside) => pairedPassages(pairs, "low", beside).map(({ text, other }) => `${text}, ${other}`);
    expect([texts("neutral"), texts(null)]).toEqual([["low two, neutral two"], ["low one, one", "low two, two"]]);
  });

  it("leaves out a rewrite that changed nothing, which only one condition allows", () => {
    expect(drawItems([{ ...rewrite(1, "bald"), text: "Original 1." }], 5, 1)).toEqual([]);
  });
});

describe("a sheet", () => {
  const items = drawItems([...rewrites(200, "bald"), ...rewrites(200, "positive")], 200, 1);

  it("is the same whatever the items' conditions are", () => {
    const relabelled = items.map((item) => ({ ...item, condition: "negative", game: 9 }));
    for (const kind of ["politeness", "pairs"]) {
      const [one, other] = [items, relabelled].map((all) => placeItems(all, "s").map((each) => showItem(kind, each)));
      expect(one).toEqual(other);
    }
  });

  it("shares no id, order or sides with another, and has each text on each side about as often", () => {
    const [one, other] = ["one", "other"].map((seed) => placeItems(items, seed));
    expect(new Set([...one, ...other].map(({ code }) => code)).size).toBe(400);
    expect(one.filter(({ item }, index) => item === other[index].item).length).toBeLessThan(6);
    const sides = new Map(other.map(({ item, swapped }) => [item, swapped]));
    const halves = [
      one.filter((placed) => showItem("pairs", placed).shown.text_a === placed.item.text),
      one.filter(({ item, swapped }) => sides.get(item) === swapped),
      one.slice(1).filter(({ item }, index) => item.condition === one[index].item.condition),
    ];
    for (const { length } of halves) expect(Math.abs(length - 100)).toBeLessThan(25);
  });

  it("stores the text that was chosen, and gives back the side", () => {
    const sheet = placeItems(items, "s");
    for (const placed of sheet.slice(0, 20)) {
      const [{ answer }] = labelsOf(sheet, PAIRS, [{ item: placed.code, question: "choice", answer: "a" }]);
      const { shown, answers } = showItem("pairs", placed, { choice: answer });
      expect([answer, answers]).toEqual([shown.text_a === placed.item.text ? "intended" : "opposite", { choice: "a" }]);
    }
  });

  it("takes no stored name of an answer, by which a rater could find the intended side", () => {
    const sheet = placeItems(items, "s");
    const given = { item: sheet[0].code, question: "choice", answer: "intended" };
    expect(() => labelsOf(sheet, PAIRS, [given])).toThrow("choice must be one of a, b, neither.");
  });
});

describe("a sheet as CSV", () => {
  const awkward = { ...rewrite(9, "bald"), text: '=1+1, "so";\nthen' };
  const sheet = placeItems(drawItems([...rewrites(2, "bald"), awkward], 3, 1), "s");
  const rowsOf = (kind, questions) => {
    const shown = sheet.map((placed) => showItem(kind, placed));
    return parse(formatSheet(questions, shown), { bom: true, relax_column_count: true });
  };
  const filled = (edit = () => {}) => {
    const rows = rowsOf("politeness", POLITENESS);
    for (const row of rows.slice(4)) row.splice(4, 3, " Off-Record", "HIGH", "");
    edit(rows.slice(4), rows[3]);
    return rows.map((row) => [...row, ...Array(7 - row.length).fill("")]);
  };

  it("keeps a formula as text", () => {
    expect(rowsOf("politeness", POLITENESS).flat()).toContain(`'${awkward.text}`);
  });

  it.each([",", ";", "\t"])("comes back sorted, in other letters, and separated by %j", (delimiter) => {
    const rows = filled();
    const text = stringify([...rows.slice(0, 4), ...rows.slice(4).reverse()], { delimiter, record_delimiter: "\r\n" });
    expect(parseSheet(text, "s.csv", POLITENESS, sheet)).toEqual(
      sheet.toReversed().flatMap(({ item }) => [
        { item: item.number, question: "strategy", answer: "off_record" },
        { item: item.number, question: "confidence", answer: "high" },
      ]),
    );
  });

  it("comes back under a question that looks like a header", () => {
    const rows = rowsOf("pairs", PAIRS);
    rows[2][3] = "Neither";
    expect(parseSheet(stringify(rows), "s.csv", PAIRS, sheet)).toMatchObject([{ answer: "neither" }]);
  });

  it.each([
    [
      ([row]) => row.splice(4, 1, "balt"),
      /s.csv, line 5, column "strategy": "balt" is not a choice. Did you mean "bald"/,
    ],
    [([row]) => row.splice(0, 1, placeItems([sheet[0].item], "t")[0].code), /line 5.*is not on this sheet/],
    [(rows) => rows[2].splice(0, 1, rows[0][0]), /is already on line 5/],
    [(_, header) => header.splice(6, 1, "sense"), /line 4: the header lacks "meaning"/],
    [(rows) => rows.map((row) => row.fill("", 4)), /has no answers/],
  ])("is refused with its line: %#", (edit, message) => {
    expect(() => parseSheet(stringify(filled(edit)), "s.csv", POLITENESS, sheet)).toThrow(message);
  });
});

describe("a report", () => {
  const items = ["bald", "bald", "positive", "positive"].map((condition, index) => ({
    number: index + 1,
    ...rewrite(index, condition),
  }));
  const person = (name, given) => ({
    name,
    answers: new Map(
      Object.entries(given).map(([number, text]) => {
        const [strategy, confidence, meaning] = text.split(" ");
        return [Number(number), { strategy, confidence, meaning }];
      }),
    ),
  });
  const labelling = {
    kind: "politeness",
    questions: POLITENESS,
    items,
    raters: [
      person("x", { 1: "bald high yes", 2: "bald low yes", 3: "positive high yes", 4: "bald high yes" }),
      person("y", { 1: "bald low yes", 2: "negative low yes", 3: "positive low no", 4: "bald low yes" }),
    ],
    adjudicator: person("z", { 2: "bald high no", 3: "ambiguous high no" }),
  };

  it("sends the adjudicator the items with different labels, whatever the confidence", () => {
    expect(disputed(labelling).map(({ number }) => number)).toEqual([2, 3]);
  });

  it("lets the adjudicator settle only the questions in dispute", () => {
    const { questions, confidence } = reportOf(labelling);
    expect(questions).toMatchObject([
      {
        pairs: [{ n: 4, agreed: 3, kappa: expect.closeTo(5 / 9) }],
        consensus: { bald: 3, positive: 1 },
        matches: { bothMatched: { hits: 2, n: 4 }, consensus: { hits: 3, n: 4 } },
        byCondition: [
          { condition: "bald", bothMatched: { hits: 1, n: 2 }, consensus: { hits: 2, n: 2 } },
          { condition: "positive", bothMatched: { hits: 1, n: 2 }, consensus: { hits: 1, n: 2 } },
        ],
      },
      { question: "meaning", consensus: { yes: 3, no: 1 }, unsettled: 0 },
    ]);
    expect(confidence[0]).toEqual({ rater: "x", counts: { high: 3, low: 1 } });
  });

  it("is what the file of labels gives", () => {
    const [{ pairs, matches }] = reportOf(labelling).questions;
    const columns = { raters: ["strategy_x", "strategy_y"], truth: "intended_strategy", adjudicator: "strategy_z" };
    expect(compareRaters(formatLabels(labelling, false), "l.csv", columns)).toEqual({
      pairs: [{ ...pairs[0], a: "strategy_x", b: "strategy_y" }],
      ...matches,
    });
    const file = formatLabels(labelling, false);
    expect(compareRaters(file, "l.csv")).toEqual(compareRaters(file, "l.csv", columns));
    expect(compareRaters(file, "l.csv", { truth: "intended_meaning" }).consensus).toMatchObject({ hits: 3, n: 4 });
  });
});
