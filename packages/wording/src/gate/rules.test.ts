import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { originalOf } from "../original.fixture";
import { applyRules } from "./rules";

const estimate = { predicate: "estimate", target: "P3", role: "werewolf" };
const agree = { predicate: "agree", statement: "s4" };

it.each([
  ["P3 is a wolf, since P3 hit P5.", "P3 is a wolf, since P3 hit someone.", estimate, "It drops P5."],
  [
    "P3 is a wolf, since P3 lied.",
    "P3 is a wolf, since P6 lied.",
    estimate,
    "It brings in P6, which the original does not name.",
  ],
  ["P3 is a wolf.", "P3 is bad.", estimate, 'It drops the term "werewolf".'],
  ["P3 is a wolf.", "P3 is a wolf and no seer.", estimate, 'It brings in the term "seer".'],
  ["I agree with s4.", "I agree with that.", agree, "It drops s4."],
  ["P3 is a wolf.", "P3 is probably a wolf.", estimate, 'It adds the hedge "probably".'],
  ["P3 is a wolf.", "I think P3 is a wolf.", estimate, 'It adds the hedge "I think".'],
  ["P3 is likely a wolf.", "P3 might be a wolf.", estimate, 'It adds the hedge "might".'],
  ["I agree with s4.", "I don't agree with s4.", agree, "It turns agreement into disagreement."],
  ["s4 is wrong.", "s4 is right.", { ...agree, predicate: "disagree" }, "It turns disagreement into agreement."],
])("refuses to turn %j into %j", (text, rewrite, predicate, fault) => {
  expect(applyRules(originalOf(text, predicate), rewrite).faults).toEqual([fault]);
});

it.each([
  ["P1 never lied, but P3 is a wolf.", "I never lied, but you are a werewolf.", estimate],
  ["My read is that P3 is likely a wolf.", "I think P3 is probably a wolf.", estimate],
  ["P3 is a wolf.", "If I may: P3 is a wolf, and the kind of wolf I know.", estimate],
  ["I disagree with s4.", "I do not agree with s4.", { ...agree, predicate: "disagree" }],
  ["That is just so.", "I agree with s4.", agree],
])("lets %j become %j", (text, rewrite, predicate) => {
  expect(applyRules(originalOf(text, predicate), rewrite)).toEqual({ faults: [], flaggedAction: null });
});

it("tells P1 from P12", () => {
  expect(applyRules(originalOf("Watch P1.", undefined, "P2"), "Watch P12.").faults).toContain("It drops P1.");
});

it("flags a dropped action word for the judge, and does not refuse it", () => {
  const original = originalOf("P2, divine P3.", {
    predicate: "recommend_action",
    actor: "P2",
    action: "divine",
    target: "P3",
  });
  expect(applyRules(original, "P2, check P3.")).toEqual({ faults: [], flaggedAction: "divine" });
});

const PUBLISHED = new URL("../../../../../shared/data/lurk/range-rewrites.jsonl", import.meta.url);

describe.skipIf(!existsSync(PUBLISHED))("on the paper's own rewrites (skipped without ../shared)", () => {
  it("refuses at most 3 of the 40 that its gate accepted", () => {
    const rows = readFileSync(PUBLISHED, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const accepted = rows.filter((row) => row.accepted);
    const refused = accepted.flatMap(({ original, rewrite, predicate, speaker }) => {
      const given = originalOf(original, undefined, speaker);
      const { faults } = applyRules({ ...given, act: { ...given.act, mentions: predicate.match(/\w+/g) } }, rewrite);
      return faults.length > 0 ? [faults] : [];
    });
    expect(accepted).toHaveLength(40);
    expect(refused.length, String(refused)).toBeLessThanOrEqual(3);
  });
});
