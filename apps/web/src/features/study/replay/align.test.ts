import fc from "fast-check";
import { expect, test } from "vitest";
import { align } from "./align";

const play = (phases) => phases.map((phase, position) => ({ phase, position }));

test("a tie in one play leaves the nights side by side", () => {
  const rows = align([play(["talk", "vote", "night"]), play(["talk", "vote", "tie", "revote", "night"])]);
  expect(rows.map(({ turns }) => turns.map((turn) => turn?.position))).toEqual([
    [0, 0],
    [1, 1],
    [undefined, 2],
    [undefined, 3],
    [2, 4],
  ]);
});

test("every play keeps all its turns in order, each in a row of its own phase", () => {
  const plays = fc.array(fc.array(fc.constantFrom("talk", "vote", "badge", "night")).map(play), { maxLength: 3 });
  fc.assert(
    fc.property(plays, (all) => {
      const rows = align(all);
      expect(all.map((_, column) => rows.flatMap(({ turns }) => turns[column] ?? []))).toEqual(all);
      expect(rows.every(({ phase, turns }) => turns.every((turn) => !turn || turn.phase === phase))).toBe(true);
    }),
    { seed: 1 },
  );
});
