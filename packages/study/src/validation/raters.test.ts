import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { compareRaters } from "./raters";

it("compares each two raters on the items that both labelled, whatever the letter case", () => {
  const pairs = compareRaters(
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
  ["item,x,y\n1,a,a\n1,b,b", undefined, /line 3, column "item": "1" is already on line 2/],
  ["item,x,y\n,a,a", undefined, /line 2, column "item": the row names no item/],
  ["item,first,second\n1,a,a", ["first", "secnd"], /no rater "secnd". Did you mean "second"/],
  [
    `item,words,y\n${Array.from({ length: 50 }, (_, item) => `${item},text ${item},a`).join("\n")}`,
    undefined,
    /column "words".*--raters/,
  ],
])("refuses a table that is not one of labels: %#", (text, raters, message) => {
  expect(() => compareRaters(text, "l.csv", raters)).toThrow(message);
});

const PUBLISHED = new URL("../../../../../shared/data/lurk/politeness-items.csv", import.meta.url);

describe.skipIf(!existsSync(PUBLISHED))("the labels of the paper's authors (skipped without ../shared)", () => {
  // The strategy's κ is published as 0.771.
  it.each([
    ["strategy", 43, 0.7705],
    ["meaning", 37, 0.145],
  ])("agree on %s as published", (question, agreed, kappa) => {
    const [pair] = compareRaters(readFileSync(PUBLISHED, "utf8"), "items.csv", [
      `${question}_rater_1`,
      `${question}_rater_2`,
    ]);
    expect(pair).toMatchObject({ n: 52, agreed, kappa: expect.closeTo(kappa, 3) });
  });
});
