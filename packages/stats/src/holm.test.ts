import { expect, it } from "vitest";
import { holm } from "./holm";

it("multiplies the smallest p by the family's size and steps down, in the order given", () => {
  expect(holm([1 / 8, 1 / 64, 1 / 32])).toEqual([1 / 8, 3 / 64, 1 / 16]);
});

it("never ranks a larger p below a smaller, and treats ties alike", () => {
  expect(holm([1 / 16, 1 / 16, 1 / 8])).toEqual([3 / 16, 3 / 16, 3 / 16]);
});

it("stops at one", () => {
  expect(holm([0.6, 0.7])).toEqual([1, 1]);
});
