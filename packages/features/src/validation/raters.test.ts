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
    /"words" can't be one.*over 40/,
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

const summary = (text, columns) => {
  const { pairs, skippedColumns } = compareRaters(text, "l.csv", columns);
  return [pairs.map(({ a, b, agreed, n }) => `${a} ${b} ${agreed}/${n}`), skippedColumns];
};
const twelve = (cells) => Array.from({ length: 12 }, (_, item) => `${item},${cells}`).join("\n");

it.each([
  ["remarks by their name", "item,x,y,Remarks\n1,a,a,a\n2,b,a,b", ["Remarks"]],
  ["remarks by their words", "item,x,y,aside\n1,a,a,checked\n2,b,a,", ["aside"]],
  ["the texts", "item,said,x,y\n1,Vote for him now.,a,a\n2,Would you mind voting?,b,a", ["said"]],
  ["nothing under another name for the item", "Item ID,x,y\n1,a,a\n2,b,a", undefined],
])("skips %s", (_, text, skipped) => expect(summary(text)).toEqual([["x y 1/2"], skipped]));

it("skips a column that shares no label, unless it could be a rater who disagrees", () => {
  expect(summary(`item,x,y,topic\n${twelve("a,a,sport")}`)).toEqual([["x y 12/12"], ["topic"]]);
  expect(summary("item,x,y,z\n1,a,a,b")[0]).toEqual(["x y 1/1", "x z 0/1", "y z 0/1"]);
  expect(summary(`item,x,y\n${twelve("a,b")}`)[0]).toEqual(["x y 0/12"]);
});

const LONG = `annotator,item_id,tone,act,asked,notes
ann,i2,polite,ask,blunt,
Bo,i1,blunt,ask,blunt,hard
Ann,i1,Blunt,tell,blunt,
Bo,i2,blunt,tell,blunt,
Bo,i3,blunt,tell,polite,`;

it("reads a row for each rater and item, in any order", () => {
  expect(summary("rater,item,tone,notes\nx,1,a,\ny,1,a,hm\ny,2,b,\nx,2,a,")).toEqual([["x y 1/2"], ["notes"]]);
  expect(summary(LONG, { label: "tone" })).toEqual([["ann Bo 1/2"], ["act", "asked", "notes"]]);
  expect(compareRaters(LONG, "l.csv", { label: "tone", truth: "asked" }).bothMatched).toMatchObject({ hits: 1, n: 2 });
  expect(summary("item,human,judge\n1,a,a\n2,a,b")[0]).toEqual(["human judge 1/2"]);
});

it.each([
  [LONG, /one of "tone", "act", "asked", "notes" with --label/],
  ["rater,item,tone\nx,1,a\ny,1,a\nx,1,b", /line 4, column "rater": "x" has labelled this item already, on line 2/],
  ["item,x,notes\n1,a,fine", /needs two raters.*"notes"/],
])("refuses %j", (text, message) => expect(() => compareRaters(text, "l.csv")).toThrow(message));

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
