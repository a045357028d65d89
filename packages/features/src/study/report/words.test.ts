import { expect, test } from "vitest";
import { wordBlocks } from "./words";

const shift = (label, rest) => ({
  label,
  original: null,
  delivered: null,
  estimate: null,
  ci: null,
  games: 0,
  note: null,
  ...rest,
});

test("gives each measure its change or the reason for none", () => {
  const [table, notes] = wordBlocks([
    {
      arm: "terse",
      measures: [
        shift("Length", { original: 27.14, delivered: 12, estimate: -15.14, ci: [-20, -0.0004], games: 8 }),
        shift("Hedges", { original: 0.3, delivered: 0.1 + 0.2, estimate: 0.1 + 0.2 - 0.3, games: 3 }),
        shift("MTLD", { note: "Too little text." }),
      ],
      notes: ["terse, MTLD: Too little text."],
    },
    { arm: "unused", measures: [shift("Length", {})], notes: ["unused: Too few words."] },
  ]);
  expect(table.rows).toEqual([
    ["terse", "Length", "27.1", "12.0", "−15.1", "[−20.0, −0.000400]", "8"],
    ["terse", "Hedges", "0.300", "0.300", "0", "–", "3"],
  ]);
  expect(notes.items).toEqual(["terse, MTLD: Too little text.", "unused: Too few words."]);
});
