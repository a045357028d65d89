import fc from "fast-check";
import { expect, it } from "vitest";
import { holm } from "../holm";
import { benjaminiHochberg } from "./index";

it("multiplies each p by the family's size over its rank, and lets none exceed a later one", () => {
  expect(benjaminiHochberg([0.04, 0.01, 0.03, 0.5])).toEqual(
    [0.16 / 3, 0.04, 0.16 / 3, 0.5].map((p) => expect.closeTo(p, 12)),
  );
  expect(benjaminiHochberg([])).toEqual([]);
});

it("lies between the plain p and Holm's", () => {
  fc.assert(
    fc.property(fc.array(fc.double({ min: 0, max: 1, noNaN: true })), (ps) => {
      const strict = holm(ps);
      for (const [index, p] of benjaminiHochberg(ps).entries()) {
        expect(p).toBeGreaterThanOrEqual(ps[index]);
        expect(p).toBeLessThanOrEqual(strict[index] + 1e-12);
      }
    }),
    { seed: 1 },
  );
});
