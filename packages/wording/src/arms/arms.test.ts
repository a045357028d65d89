import { seededRandom } from "@ceteris/stats";
import { expect, it } from "vitest";
import { armOf, BUILT_IN_ARMS } from "./arms";
import { trustedBy } from "./trusted";

const condition = (arm, act, trusted = ["P2"]) =>
  armOf(arm).treatment({ act, trusted: () => trusted })?.condition ?? null;
const ACTS = [
  { faceThreatening: true, listener: "P2" },
  { faceThreatening: true, listener: "P3" },
  { faceThreatening: true, listener: null },
  { faceThreatening: false, listener: null },
];

it.each([
  ["range.low", ["low", "low", "low", "low"]],
  ["politeness.all_bald", ["bald", "bald", "bald", null]],
  ["politeness.all_positive", ["positive", "positive", "positive", null]],
  ["politeness.all_negative", ["negative", "negative", "negative", null]],
  ["politeness.all_off_record", ["off_record", "off_record", "off_record", null]],
  ["politeness.trust_bald", ["bald", "positive", "bald", null]],
  ["politeness.trust_positive", ["positive", "bald", "bald", null]],
])("%s treats an act to a trusted listener, to another, to none, and one that threatens no face", (arm, conditions) => {
  expect(ACTS.map((act) => condition(arm, act))).toEqual(conditions);
});

it("assigns nothing by trust when the speaker gave no ranking", () => {
  expect(condition("politeness.trust_bald", ACTS[0], null)).toBeNull();
  expect(
    trustedBy({ seat: "P1", events: [{ type: "rated", seat: "P1", scores: {}, byDefault: true }] }, { seed: "1" }, []),
  ).toBeNull();
});

it("trusts the top half, rounded up, of the latest ranking, with ties drawn by a seeded lot", () => {
  const events = [
    { P2: 1, P3: 1, P4: 1, P5: 9, P6: 9 },
    { P2: 9, P3: 8, P4: 5, P5: 5, P6: 1 },
  ].map((scores, round) => ({ type: "rated", seat: "P1", round, scores }));
  const circles = Array.from({ length: 20 }, (_, seed) =>
    String(trustedBy({ seat: "P1", events }, { seed: String(seed) }, [])),
  );
  expect(new Set(circles)).toEqual(new Set(["P2,P3,P4", "P2,P3,P5"]));
  expect(String(trustedBy({ seat: "P1", events }, { seed: "0" }, []))).toBe(circles[0]);
});

it("has simulated rewrites that differ from the original and from each other", () => {
  const text = "My read is that P3 is a werewolf, because P3 accused P5 without any solid evidence.";
  const styles = new Set(BUILT_IN_ARMS.map((arm) => arm.treatment({ act: ACTS[0], trusted: () => [] })));
  expect(new Set([text, ...[...styles].map((style) => style.simulate(text, seededRandom(1), 1))]).size).toBe(15);
});

it("marks a simulated rewrite for a custom instruction as a placeholder", () => {
  expect(armOf({ name: "formal", instruction: "Be formal." }).treatment({}).simulate("Hi.")).toMatch(
    /^\[Placeholder.*\] Hi\.$/,
  );
});
