import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { compareRaters } from "./raters";

it("compares each two raters on the items that both labelled, whatever the letter case", () => {
  const { pairs } = compareRaters(
    "Item;x;y;z\r\n1;bald;Bald ;bald\r\n2;positive;bald;\r\n3;positive;positive;NA\r\n",
    "l.csv",
  );
  expect(pairs.map(({ a, b, n, agreed, kappa }) => [a, b, n, agreed, kappa])).toEqual([
    ["x", "y", 3, 2, 0.4],
    ["x", "z", 1, 1, null],
    ["y", "z", 1, 1, null],
  ]);
});

it.each([
  ["item,x\n1,a", undefined, /needs two raters/],
  ["item,x,y\n", undefined, /has a header but no rows/],
  ["item,x,y\n1,a,a\n1,b,b", undefined, /line 3, column "item": "1" is already on line 2/],
  ["item,x,y\n,a,a", undefined, /line 2, column "item": the row names no item/],
  ["item,first,second\n1,a,a", ["first", "secnd"], /no rater "secnd". Did you mean "second"/],
  [
    `item,words,y\n${Array.from({ length: 50 }, (_, item) => `${item},text ${item},a`).join("\n")}`,
    undefined,
    /column "words".*--raters/,
  ],
])("refuses a table that is not one of labels: %#", (text, raters, message) => {
  expect(() => compareRaters(text, "l.csv", { raters })).toThrow(message);
});

it("takes a label as the same however a program has saved it", () => {
  const { pairs } = compareRaters("item,x,y\n1,1,1.0\n2,off-record,Off record.\n3,a,nan", "l.csv");
  expect(pairs).toMatchObject([{ n: 2, agreed: 2 }]);
});

const SETTLED = `item,asked,x,y,third
1,bald,bald,bald,positive
2,bald,bald,positive,bald
3,bald,bald,positive,positive
4,bald,positive,positive,
5,bald,bald,negative,
6,bald,bald,,
7,,bald,bald,`;

it.each([
  ["only agreed items without an adjudicator", { raters: ["x", "y"] }, [1, 5], [1, 2]],
  ["the adjudicator's label only where the raters differ", { adjudicator: "third" }, [1, 5], [2, 4]],
  ["the majority of three raters", {}, [0, 3], [2, 3]],
])("counts as consensus %s", (_, columns, both, consensus) => {
  const found = compareRaters(SETTLED, "l.csv", { truth: "asked", ...columns });
  expect([found.bothMatched, found.consensus].map(({ hits, n }) => [hits, n])).toEqual([both, consensus]);
});

it.each([
  [14, 14, [77, 100]],
  [10, 15, [38, 88]],
  [57, 62, [82, 97]],
  [1, 13, [0, 36]],
])("gives %i matches of %i their exact interval", (hits, n, percents) => {
  const rows = Array.from({ length: n }, (_, item) => `${item},a,a,${item < hits ? "a" : "b"}`);
  const { bothMatched } = compareRaters(["item,t,x,y", ...rows].join("\n"), "l.csv", { truth: "t" });
  expect(bothMatched.ci.map((bound) => Math.round(bound * 100))).toEqual(percents);
});

it.each([
  [{ truth: "askd" }, /no column "askd". Did you mean "asked"/],
  [{ truth: "asked", raters: ["x", "ASKED"] }, /"asked" is named twice/],
  [{ adjudicator: "third" }, /--truth/],
])("refuses the columns %j", (columns, message) => {
  expect(() => compareRaters(SETTLED, "l.csv", columns)).toThrow(message);
});

it("refuses a truth that is spelled in another way than the labels", () => {
  expect(() => compareRaters("item,t,x,y\n1,1,yes,yes", "l.csv", { truth: "t" })).toThrow(/Spell them alike/);
});

it("finds a column whose name was typed as words", () => {
  const { pairs } = compareRaters("Item,Rater 1,Rater 2\n1,a,a", "l.csv", { raters: ["rater_1", "rater_2"] });
  expect(pairs).toMatchObject([{ a: "Rater 1", b: "Rater 2", agreed: 1 }]);
});

const PUBLISHED = new URL("../../../../../shared/data/lurk/politeness-items.csv", import.meta.url);

describe.skipIf(!existsSync(PUBLISHED))("the labels of the paper's authors (skipped without ../shared)", () => {
  // The strategy's κ is published as 0.771.
  it.each([
    ["strategy", 43, 0.7705],
    ["meaning", 37, 0.145],
  ])("agree on %s as published", (question, agreed, kappa) => {
    const raters = [`${question}_rater_1`, `${question}_rater_2`];
    const [pair] = compareRaters(readFileSync(PUBLISHED, "utf8"), "items.csv", { raters }).pairs;
    expect(pair).toMatchObject({ n: 52, agreed, kappa: expect.closeTo(kappa, 3) });
  });
});
