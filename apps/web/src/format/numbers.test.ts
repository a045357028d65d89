import { expect, test } from "vitest";
import { difference, duration, exactDistance, interval, level, levelInterval, money, pValue } from "./numbers";

test("a share is a percentage, and a difference of shares is in percentage points", () => {
  expect(level(0.142, "share")).toBe("14.2%");
  expect(difference(-0.021, "share")).toBe("−2.1 pp");
  expect(interval([-0.009, 0.05], "share")).toBe("[−0.9, +5.0]");
  expect(difference(0.09, "count")).toBe("+0.09");
});

test("a missing value is never zero, and zero has no sign", () => {
  expect([level(null, "share"), difference(null, "points"), pValue(null)]).toEqual(["–", "–", "–"]);
  expect(difference(-1e-9, "points")).toBe("0.00");
});

test("a bound near zero keeps its side of zero", () => {
  expect(interval([0.0003, 0.027], "share")).toBe("[+0.03, +2.7]");
  expect(interval([-0.0046, 0.033], "points")).toBe("[−0.005, +0.03]");
  expect(interval([-0.38, 0.1 + 0.2 - 0.3], "count")).toBe("[−0.38, 0.00]");
});

test("a small figure is rounded as the sentences about it are", () => {
  expect(interval([0.0007, 0.027], "share")).toBe("[+0.07, +2.7]");
  expect([difference(0.007, "points"), exactDistance(0.025, "count")]).toEqual(["+0.007", "0.025"]);
});

test("an interval with no width doesn't read as certainty", () => {
  expect([interval([0, 0], "share"), interval([2, 2], "points")]).toEqual(["[no spread]", "[no spread]"]);
  expect([levelInterval([0, 0], "points"), levelInterval([1, 2.5], "points")]).toEqual(["[no spread]", "[1.00, 2.50]"]);
});

test("neither an unknown cost nor a small one reads as zero", () => {
  expect([null, 0, 0.000042, 35].map(money)).toEqual(["unknown", "$0.00", "$0.000042", "$35.00"]);
});

test("a duration carries into the next unit", () => {
  expect([0.2, 59.7, 7190].map(duration)).toEqual(["1 s", "1 min", "2 h 0 min"]);
});
