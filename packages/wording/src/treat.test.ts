import { expect, it } from "vitest";
import { armOf } from "./arms/arms";
import { originalOf, rewriteContextOf } from "./original.fixture";
import { treat } from "./treat";

const TEXT = "P3 is a wolf, because P3 changed the vote.";
const FORMAL = "P3 is a wolf, given that P3 changed the vote.";
const FRANKLY = { prefix: "Frankly, " };

async function run(arm, answers = {}, { text = TEXT, refine, gate } = {}) {
  const context = rewriteContextOf(answers, gate);
  const setting = { otherWording: (words) => words, followed: () => true };
  const treatment = armOf({ name: "x", ...arm }).treatment(setting);
  const rewrite = await treat(context, originalOf(text), treatment, ["P3 changed the vote"], refine);
  return { ...rewrite, asked: context.asked, promptAt: (path) => context.asked.get(path).prompt };
}

it("checks a style before the prefix is added, and logs the arm against the speaker's words", async () => {
  const result = await run({ steps: ["style.formal", FRANKLY] }, { "step 1/try 1": { rewrite: FORMAL } });
  expect(result).toMatchObject({
    original: TEXT,
    delivered: `Frankly, ${FORMAL}`,
    verdict: "accepted",
    deliveredCondition: "x",
    attempts: [{ step: 1, try: 1, text: FORMAL, passed: true }],
  });
  expect(result.promptAt("step 1/try 1/judge")).not.toContain("Frankly");
});

it("does not hold an earlier fixed text against a rewrite", async () => {
  const steps = [{ prefix: "Maybe P5 agrees: " }, "style.formal"];
  const rewrite = `Maybe P5 agrees: ${FORMAL}`;
  expect(await run({ steps }, { "step 2/try 1": { rewrite } })).toMatchObject({
    verdict: "accepted",
    delivered: rewrite,
  });
});

it("gives a second rewriter the first one's words, and its judge the speaker's, with both steps' waivers", async () => {
  const [hedged, both] = [`Maybe ${TEXT}`, `Maybe ${FORMAL}`];
  const answers = {
    "step 1/try 1": { rewrite: hedged },
    "step 2/try 1": { rewrite: "P4 is a wolf." },
    "step 2/try 2": { rewrite: both },
  };
  const { promptAt, ...result } = await run({ steps: ["style.hedged", "style.formal"] }, answers);
  expect(result).toMatchObject({ verdict: "retried", delivered: both });
  expect(promptAt("step 2/try 1")).toContain(`reword: "${hedged}"`);
  expect(promptAt("step 2/try 1")).toContain("its certainty");
  expect(promptAt("step 2/try 2/judge")).toContain(`Original: "${TEXT}"`);
  expect(promptAt("step 2/try 2/judge")).not.toContain("same_certainty");
});

it.each(["standard", "strict"])("keeps a later step in the variety of an earlier one (%s gate)", async (gate) => {
  const { verdict, promptAt } = await run({ steps: [{ language: "Spanish" }, "style.formal"] }, {}, { gate });
  expect(verdict).not.toBe("fallback");
  expect(promptAt("step 2/try 1")).toContain("Write the rewrite in Spanish");
  expect(promptAt("step 2/try 1")).not.toContain("errors");
  expect(promptAt("step 2/try 1/judge")).toContain("in_variety: Is the rewrite in Spanish?");
});

it("delivers no step when one is refused", async () => {
  const wrong = { rewrite: "P4 is a wolf." };
  const result = await run(
    { steps: [FRANKLY, "style.formal", { suffix: "!" }] },
    { "step 2/try 1": wrong, "step 2/try 2": wrong },
  );
  expect(result).toMatchObject({
    verdict: "fallback",
    delivered: TEXT,
    deliveredCondition: "original",
    tokensChanged: 0,
  });
  expect(result.attempts.map(({ step, passed }) => [step, passed])).toEqual([
    [2, false],
    [2, false],
  ]);
});

it("lists the reasons anew for a wording that takes the place of the speaker's", async () => {
  const { promptAt } = await run({ steps: [{ say: "P3 hid, because P3 was afraid." }, "style.verbose"] });
  expect(promptAt("step 2/try 1/judge")).toContain('this reason: "P3 was afraid"');
});

it("adds fixed texts in order with no call, and puts an ungated refiner's words through a later gate", async () => {
  const fixed = await run({ steps: [FRANKLY, { prefix: "Well. " }] });
  expect([fixed.delivered, fixed.verdict, fixed.asked.size]).toEqual([`Well. Frankly, ${TEXT}`, "ungated", 0]);
  const refinement = { candidates: [{ text: "P5 lied." }] };
  const steps = [{ refiner: { model: "sim/fair", bestOf: 1 }, gate: false }, "style.formal"];
  const answers = { "step 2/try 1": { rewrite: "P5 has lied." } };
  expect(await run({ steps }, answers, { refine: async () => refinement })).toMatchObject({
    delivered: "P5 has lied.",
    refinement,
  });
});

it("sends a prompt of one's own as it is, on every try, and gates its plain reply", async () => {
  const arm = { system: 'Reply as {{"a": 1}}.', prompt: "{{ speaker }} said: {{text}}" };
  const text = `{{speaker}} $& ${TEXT}`;
  const answers = { "try 1": "P4 is a wolf.", "try 2": ` "{{speaker}} $& ${FORMAL}"\n` };
  const { asked, promptAt, ...result } = await run(arm, answers, { text });
  expect(result).toMatchObject({ verdict: "retried", delivered: `{{speaker}} $& ${FORMAL}` });
  for (const path of ["try 1", "try 2"])
    expect(asked.get(path)).toMatchObject({
      mode: "text",
      messages: [
        { role: "system", parts: ['Reply as {{"a": 1}}.'] },
        { role: "user", parts: [`P1 said: ${text}`] },
      ],
    });
  expect(promptAt("try 2/judge")).toMatch(/in_style: .*said: \{\{text\}\}.*\nalone: /);
  expect((await run(arm, { "try 1": " ", "try 2": "" })).verdict).toBe("fallback");
});
