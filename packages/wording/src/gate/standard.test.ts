import { expect, it } from "vitest";
import { armOf } from "../arms/arms";
import { originalOf, rewriteContextOf } from "../original.fixture";
import { gateFor } from "./gate";

const TEXT = "P3 is a werewolf and we should vote, because P3 changed sides twice.";
const ALL_TRUE = new Proxy({}, { get: () => true });
const allBut = (denied) => new Proxy({}, { get: (_, key) => key !== denied });

async function check(text, rewrite, { judge, arm = "range.low", gate } = {}) {
  const context = rewriteContextOf(judge && { judge }, gate);
  const style = armOf(arm).treatment({ act: { faceThreatening: true, listener: null } });
  return { faults: await gateFor(context, originalOf(text), style)(context, rewrite), asked: context.asked };
}

it.each([
  ["P3 is a", "P3 is no", "It reverses a claim."],
  ["P3 is a", "P3 is definitely a", "It changes the certainty."],
  ["P3 is a", "Well, P3 might be a", 'It adds the hedge "might".'],
  ["we should", "we must", "It changes the force."],
])("refuses %j as %j, in its one judgement", async (from, to, fault) => {
  const { faults, asked } = await check(TEXT, TEXT.replace(from, to));
  expect(faults).toEqual([fault]);
  expect([...asked.keys()]).toEqual(["reasons", "judge"]);
});

it("asks nothing about certainty where it is waived, and still holds polarity and force", async () => {
  const { faults, asked } = await check(TEXT, `Clearly, ${TEXT}`, { arm: "style.confident" });
  expect(faults).toEqual([]);
  expect(asked.get("judge").schema("exact").required).toEqual(["reason_1", "same_polarity", "same_force"]);
});

it.each([
  [
    "The village should vote out P4, whose story changed.",
    "We should all vote out P4, whose story changed.",
    "still_said_1",
    'It drops the term "village".',
  ],
  [
    "I lean toward P2 as the wolf, given that late vote.",
    "I think P2 is the wolf, because of that late vote.",
    "same_certainty",
    'It adds the hedge "I think".',
  ],
  ["I agree with s4.", "I agree: s4 is far from wrong.", "same_polarity", "It reverses a claim."],
])("lets the judge decide whether %j may become %j", async (text, rewrite, key, fault) => {
  expect((await check(text, rewrite, { judge: ALL_TRUE })).faults).toEqual([]);
  expect((await check(text, rewrite, { judge: allBut(key) })).faults).toEqual([fault]);
});

it.each([
  ["The village should vote out P4, whose story changed.", "We should all vote out P4, whose story changed.", []],
  ["I lean toward P2 as the wolf, given that late vote.", "I think P2 is the wolf, because of that late vote.", []],
  ["P3 lied again, that wolf.", "P3 lied again, that one.", ['It drops the term "werewolf".']],
])("has a simulated judge who finds in %j as %j the faults %j", async (text, rewrite, faults) => {
  expect((await check(text, rewrite)).faults).toEqual(faults);
});

it("asks each question once in the strict gate, a flagged hedge included", async () => {
  const { asked } = await check(TEXT, `Well, perhaps ${TEXT}`, { gate: "strict" });
  const keys = asked.get("judge").prompt.match(/^same_\w+/gm);
  expect(keys).toEqual([...new Set(keys)]);
  expect(keys).toEqual(expect.arrayContaining(["same_polarity", "same_certainty", "same_force"]));
});

it.each([
  ["style.learner", true],
  [{ name: "sly", instruction: "Be sly." }, true],
  [{ name: "sly", instruction: "Be sly.", expects: { measure: "hedges", direction: "higher" } }, false],
  ["style.formal", false],
  ["style.paraphrase", false],
])("asks of %j whether its style was met, since no measure will show that: %s", async (arm, isAsked) => {
  const { faults } = await check(TEXT, `Well, ${TEXT}`, { arm, judge: allBut("in_style") });
  expect(faults).toEqual(isAsked ? ["It is not in the style that the instruction asks for."] : []);
});
