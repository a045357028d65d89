import { expect, test } from "vitest";
import { range } from "./words";

test("a score that never varied doesn't read as certain", () => {
  expect([range([0, 0], "points"), range([1, 2.5], "points")]).toEqual(["[no spread]", "[1.00, 2.50]"]);
});
