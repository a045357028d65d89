import fc from "fast-check";
import { expect, test } from "vitest";
import { runsOf } from "./word-diff";

test("each side of a diff reads exactly as its text did", () => {
  const text = fc
    .array(fc.constantFrom("P3", "is", "a", "wolf", " ", "  ", ",", "\n", "é"))
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, text, (before, after) => {
      const runs = runsOf(before, after);
      expect([runs.map((run) => run.before).join(""), runs.map((run) => run.after).join("")]).toEqual([before, after]);
    }),
    { seed: 1 },
  );
});

test("neighbouring changed words are marked as one", () => {
  expect(runsOf("P3 seems rather odd.", "P3 is very odd.").filter(({ changed }) => changed)).toEqual([
    { changed: true, before: "seems rather", after: "is very" },
  ]);
});
