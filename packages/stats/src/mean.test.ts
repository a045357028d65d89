import { expect, it } from "vitest";
import { mean } from "./mean";

it("is the sum over the count, and missing for no values", () => {
  expect(mean([1, 2, 6])).toBe(3);
  expect(mean([])).toBeNull();
});

it("is the same to the last bit in any order", () => {
  expect(mean([0.1, 0.2, 0.3])).toBe(mean([0.3, 0.2, 0.1]));
});
