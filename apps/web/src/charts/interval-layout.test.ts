import { expect, test } from "vitest";
import { ticksOver } from "./axes";
import { CHARACTER, layoutOf } from "./interval-layout";

const NAMES = [
  "a − b",
  `${"provider/a-model-with-a-long-name-".repeat(3)}1 − control`,
  "many short words ".repeat(9).trim(),
];
const rows = NAMES.map((name) => ({
  name,
  group: `Of ${name}`,
  estimate: 1,
  ci: [0, 2],
  cells: ["+1.0 pp", "[0.0, +2.0]", "0.041"],
  detail: "corrected p 0.041 · 1,200 games · 14,000 treated turns",
}));

test.each([280, 343, 540, 860, 1200])("at %i pixels every name is whole, and no text covers another", (width) => {
  const layout = layoutOf(rows, width, ["Estimate", "95% interval", "Corrected p"]);
  const letters = (text) => text.replaceAll(" ", "");
  const names = layout.rows.map(({ texts }) => texts.flatMap(({ kind, text }) => (kind === "name" ? text : [])));
  expect(names.map((lines) => letters(lines.join("")))).toEqual(NAMES.map(letters));

  const boxes = [...layout.headings, ...layout.rows.flatMap(({ texts }) => texts)].map(({ text, x, y, kind }) => {
    const from = ["number", "header"].includes(kind) ? x - text.length * CHARACTER : x;
    return { text, y, from, to: from + text.length * CHARACTER };
  });
  const intervals = layout.rows.map(({ middle }) => ({ y: middle, from: layout.left, to: layout.right }));
  const all = [...boxes, ...intervals];
  const covered = all.filter((a) =>
    all.some((b) => a !== b && Math.abs(a.y - b.y) < 12 && a.from < b.to && b.from < a.to),
  );
  expect(covered).toEqual([]);
  expect(boxes.filter(({ from, to }) => from < 0 || to > width + CHARACTER / 2)).toEqual([]);
  expect(layout.wide).toBe(width >= 860);
});

test("an axis of counts has only whole ticks", () => {
  expect(ticksOver([0.5, 2], 5, true)).toEqual([0, 1, 2]);
  expect(ticksOver([0], 5, true)).toEqual([0, 1]);
  expect(ticksOver([23], 5, true)).toEqual([0, 5, 10, 15, 20, 25]);
  expect(ticksOver([0.5, 2], 5)).toEqual([0, 0.5, 1, 1.5, 2]);
});

test("a long name breaks between its parts", () => {
  const [{ texts }] = layoutOf([{ name: "provider/a-model-with-a-long-name", cells: [] }], 140).rows;
  expect(texts.flatMap(({ kind, text }) => (kind === "name" ? text : []))).toEqual([
    "provider/a-model-",
    "with-a-long-name",
  ]);
});
