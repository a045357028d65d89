import { analyzeStudy, checkStudy, preregistrationOf } from "@ceteris/experiment";
import { expect, it } from "vitest";
import { methodsOf } from "./methods";

const spec = checkStudy({ name: "pilot", arms: ["range.low", "range.high"], positiveControl: 0.01 });
const outcomes = { speaker_trust_before_vote: 0.5, votes_received: 1 };
const rows = ["control", "range.low"].map((arm) => ({ game: "1", unit: "d1-P1", arm, replicate: 0, outcomes }));
const methods = (exploratory, changes = {}, rules = 1) =>
  methodsOf(
    {
      spec,
      plan: preregistrationOf(spec, { rules: 1, prompts: 1 }),
      counts: { games: 1, units: 1 },
      exploratory,
      sent: [],
      ...analyzeStudy(spec, rows),
      ...changes,
    },
    rules,
  ).join(" ");

it("says that every round has a positive control, however small its share", () => {
  expect(methods(false)).toContain("1% of each day's speakers, and at least one, had one more replay");
});

it("counts the tests that were corrected, and not those of an arm with no data", () => {
  expect(methods(false)).toContain("corrects the 2 primary tests");
});

it("says what it takes to rule an effect out", () => {
  expect(methods(false)).toMatch(/ruled out when .*30 games or more.*the positive control passed/);
});

it("says when the results are exploratory", () => {
  expect([true, false].map((exploratory) => methods(exploratory).includes("are exploratory"))).toEqual([true, false]);
});

it("says which words Sotopia's judge read, under the rules that the study ran with", () => {
  const sotopia = { spec: checkStudy({ name: "talks", game: "sotopia", arms: ["range.low"] }) };
  expect(methods(false, sotopia, 2)).toContain("read the speaker's original words");
  expect(methods(false, sotopia, 1)).toContain("read the speaker's rewritten words");
});
