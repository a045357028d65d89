import { expect, it } from "vitest";
import { cloneOf } from "./draft";

const pilot = { name: "pilot", seed: 7, games: 2, models: { player: "sim/fair" } };

it("gives a clone the unused seed, unless it borrows its games", () => {
  expect([
    cloneOf(pilot, { name: "copy", seed: 2 }).seed,
    cloneOf({ ...pilot, baseline: "first" }, { name: "copy", seed: 2 }).seed,
  ]).toEqual([2, 7]);
});
