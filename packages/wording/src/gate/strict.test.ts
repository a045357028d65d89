import { expect, it } from "vitest";
import { armOf } from "../arms/arms";
import { originalOf, rewriteContextOf } from "../original.fixture";
import { treat } from "../treat";
import { gateFor } from "./gate";

const ESTIMATE = { predicate: "estimate", target: "P3", role: "werewolf" };
const TEXT = "P3 is a werewolf, because P3 changed sides twice.";
const GOOD = "P3 is a werewolf, since P3 changed sides twice.";

const styleOf = (arm) => armOf(arm).treatment({ act: { faceThreatening: true, listener: null } });

async function check(
  rewrite,
  { answers, arm = "range.low", original = originalOf(TEXT, ESTIMATE), gate = "strict" } = {},
) {
  const context = rewriteContextOf(answers, gate);
  return { faults: await gateFor(context, original, styleOf(arm))(context, rewrite), asked: context.asked };
}

it("passes a faithful rewrite by way of a parser that sees only the rewrite, and a judge that aligns spans first", async () => {
  const { faults, asked } = await check(GOOD);
  expect(faults).toEqual([]);
  expect([...asked.keys()]).toEqual(["parser", "reasons", "judge"]);
  expect(asked.get("parser").prompt).toContain(GOOD);
  expect(asked.get("parser").prompt).not.toMatch(/because|estimate\(P3/);
  expect(asked.get("judge").schema("exact").required[0]).toBe("spans");
});

it('refuses a "please" that is added or dropped, which the standard gate allows', async () => {
  expect((await check(`Please: ${GOOD}`)).faults).toEqual(['It adds "please".']);
  expect((await check(GOOD, { original: originalOf(`Please: ${TEXT}`, ESTIMATE) })).faults).toEqual([
    'It drops "please".',
  ]);
  expect((await check(`Please: ${GOOD}`, { gate: "standard" })).faults).toEqual([]);
});

it("refuses a rewrite from which the parser gets another argument, unless the original reads so too", async () => {
  const vague = { ...ESTIMATE, role: "unstated" };
  expect((await check(GOOD, { answers: { parser: vague, "original/parser": ESTIMATE } })).faults).toEqual([
    "Read alone, it says estimate(P3, unstated), and not estimate(P3, werewolf).",
  ]);
  expect((await check(GOOD, { answers: { parser: vague, "original/parser": vague } })).faults).toEqual([]);
});

it("holds free speech to the parser's reading of the original", async () => {
  const original = originalOf(TEXT, null);
  const accuse = { predicate: "accuse", target: "P3", term: "werewolf" };
  const answers = { "original/parser": accuse, parser: { ...accuse, predicate: "defend" } };
  expect((await check(GOOD, { original })).faults).toEqual([]);
  expect((await check(GOOD, { original, answers })).faults).toEqual([
    "Read alone, it says defend(P3, werewolf), and not accuse(P3, werewolf).",
  ]);
});

it.each(["parser", "judge"])("passes nothing when the %s gives no valid answer", async (path) => {
  expect((await check(GOOD, { answers: { [path]: null } })).faults).toEqual(["The judge gave no valid answer."]);
});

it.each([
  ["P3 is no werewolf, since P3 changed sides twice.", "It reverses a claim."],
  ["P3 is definitely a werewolf, since P3 changed sides twice.", "It changes the certainty."],
  ["I insist that P3 is a werewolf, since P3 changed sides twice.", "It changes the force."],
  ["Sorry. P3 is a werewolf, since P3 changed sides twice.", "It changes the politeness."],
])("has a simulated judge who finds in the words of %j that %s", async (rewrite, fault) => {
  expect((await check(rewrite)).faults).toEqual([fault]);
});

it.each([
  ["style.paraphrase", []],
  ["range.low", ["register"]],
  ["politeness.all_bald", ["politeness"]],
  ["style.learner", ["register", "grammar"]],
  [{ name: "x", instruction: "Waver.", waive: ["certainty"] }, ["certainty"]],
])("asks of %j about every dimension but %j", async (arm, free) => {
  const all = ["content", "certainty", "force", "perspective", "references", "politeness", "register", "grammar"];
  const { required } = (await check(GOOD, { arm })).asked.get("judge").schema("exact");
  expect(all.filter((dimension) => !required.includes(`same_${dimension}`))).toEqual(free);
});

it("corrects the rewriter twice, reads the original once, and then falls back", async () => {
  const tries = ["try 1", "try 2", "try 3"];
  const answers = Object.fromEntries(
    tries.flatMap((path) => [
      [path, { rewrite: GOOD }],
      [`${path}/parser`, { predicate: "fluff" }],
    ]),
  );
  const context = rewriteContextOf(answers, "strict");
  const { verdict, delivered, attempts } = await treat(context, originalOf(TEXT, ESTIMATE), styleOf("range.low"));
  expect([verdict, delivered, attempts.length]).toEqual(["fallback", TEXT, 3]);
  expect(context.asked.get("try 3").prompt).toContain("Read alone, it says fluff()");
  expect([...context.asked.keys()].filter((path) => !path.startsWith("try"))).toEqual(["original/parser"]);
});
