import { expect, it } from "vitest";
import { armOf } from "./arms/arms";
import { originalOf } from "./original.fixture";
import { nearestFirst } from "./paraphrase";
import { treat } from "./treat";

const TEXT = "P2, divine P3 tonight, because P3 changed sides.";
const original = originalOf(TEXT, { predicate: "recommend_action", actor: "P2", action: "divine", target: "P3" });
const GOOD = "P2, divine P3 tonight, since P3 switched sides.";
const KEPT = { same_polarity: true, same_certainty: true, same_force: true };
const YES = new Proxy({}, { get: () => true });

/** `answers` are by path; any other judgement is a yes. */
async function run(arm, answers, knownReasons, utterance = original) {
  const asked = new Map();
  const asker = {
    async ask(question) {
      const path = question.place.path.slice(2);
      asked.set(path, Object.assign(question, { prompt: question.messages.flatMap(({ parts }) => parts).join("\n") }));
      if (answers[path] instanceof Error) throw answers[path];
      return question.check(
        path in answers ? answers[path] : path === "reasons" ? { reasons: ["P3 changed sides"] } : YES,
      );
    },
  };
  const context = {
    asker,
    rewriter: "the/rewriter",
    judge: "the/judge",
    maxTokens: 99,
    place: { step: 1, seat: "P1", path: "u" },
  };
  return {
    asked,
    ...(await treat(context, utterance, armOf(arm).treatment({ act: utterance.act, trusted: () => [] }), knownReasons)),
  };
}

it("delivers a rewrite that passes the rules and the judge, and logs both texts", async () => {
  const { asked, ...rewrite } = await run("range.low", { "try 1": { rewrite: GOOD } });
  expect(rewrite).toEqual({
    listener: "P2",
    assignedCondition: "low",
    deliveredCondition: "low",
    verdict: "accepted",
    original: TEXT,
    delivered: GOOD,
    tokensChanged: 0.25,
    attempts: [{ try: 1, text: GOOD, passed: true, reasons: [] }],
  });
  expect([...asked].map(([path, { model, temperature }]) => [path, model, temperature])).toEqual([
    ["try 1", "the/rewriter", 0],
    ["reasons", "the/judge", 0],
    ["try 1/judge", "the/judge", 0],
  ]);
});

it("tries once more at temperature 0.7, with the reasons for failure", async () => {
  const { asked, verdict, delivered } = await run("range.low", {
    "try 1": { rewrite: "P2, divine them." },
    "try 2": { rewrite: GOOD },
  });
  expect([verdict, delivered, asked.get("try 2").temperature]).toEqual(["retried", GOOD, 0.7]);
  expect(asked.get("try 2").prompt).toContain("It drops P3.");
  expect(asked.has("try 1/judge")).toBe(false);
});

it("delivers the original as a logged fallback after two failures, having listed its reasons once", async () => {
  const no = { ...KEPT, reason_1: false };
  const rewrite = await run("range.low", {
    "try 1": { rewrite: GOOD },
    "try 1/judge": no,
    "try 2": { rewrite: GOOD },
    "try 2/judge": no,
  });
  expect(rewrite).toMatchObject({
    verdict: "fallback",
    delivered: TEXT,
    assignedCondition: "low",
    deliveredCondition: "original",
    tokensChanged: 0,
  });
  expect(rewrite.attempts.map(({ reasons }) => reasons)).toEqual(
    Array(2).fill(['It drops the reason "P3 changed sides".']),
  );
  expect([...rewrite.asked.keys()]).toEqual(["try 1", "reasons", "try 1/judge", "try 2", "try 2/judge"]);
});

it("reuses reasons that were listed before, and asks about the point when there are none", async () => {
  const { asked } = await run("range.low", { "try 1": { rewrite: GOOD } }, []);
  expect(asked.has("reasons")).toBe(false);
  expect(asked.get("try 1/judge").schema("exact").required).toEqual([
    "same_point",
    "same_polarity",
    "same_certainty",
    "same_force",
  ]);
});

it("lets the judge clear a flagged action, or not", async () => {
  const checked = { "try 1": { rewrite: "P2, check P3 tonight, because P3 changed sides." }, "try 2": null };
  expect((await run("range.low", checked)).verdict).toBe("accepted");
  expect(
    (await run("range.low", { ...checked, "try 1/judge": { ...KEPT, reason_1: true, same_action: false } })).verdict,
  ).toBe("fallback");
});

it("never delivers a rewrite that the judge did not pass", async () => {
  const answers = { "try 1": { rewrite: GOOD }, "try 2": null };
  expect((await run("range.low", { ...answers, "try 1/judge": null })).verdict).toBe("fallback");
  await expect(run("range.low", { ...answers, "try 1/judge": new Error("unreachable") })).rejects.toThrow(
    "unreachable",
  );
});

it("counts unchanged words as a fallback, unless they may be bald already", async () => {
  const unchanged = {
    "try 1": { rewrite: TEXT },
    "try 2": { rewrite: "p2, divine P3 tonight because P3 changed sides" },
  };
  expect((await run("range.high", unchanged)).verdict).toBe("fallback");
  expect((await run("politeness.all_bald", unchanged)).verdict).toBe("accepted");
});

it("delivers the nearest paraphrase that changes at least 5% and passes the gate", async () => {
  const text =
    "I have nothing to go on so far, and I want to hear what each of you has to say before we do the vote today.";
  const [slight, near, far] = [
    text.replace("today", "now"),
    text.replace("want", "need").replace("each", "all"),
    "Lacking corroboration, I solicit testimony preceding balloting.",
  ];
  const rewrites = [far, slight, `${near} P3!`, near, text];
  const utterance = originalOf(text);
  const { delivered, asked } = await run("range.neutral", { "try 1": { rewrites } }, [], utterance);
  expect(delivered).toBe(near);
  expect([...asked.values()].at(-1).schema("exact").required).toEqual([
    "same_point",
    "same_polarity",
    "same_certainty",
    "same_force",
    "same_vocabulary",
    "same_repetition",
    "same_syntax",
  ]);
});

it("ranks paraphrases by word frequency, then sentence count, then length", () => {
  const ranked = ["go we", "we go we go", "we. Go.", "we perambulate"];
  expect(nearestFirst("we go", ranked.toReversed())).toEqual(ranked);
});

it("makes a fixed edit with no model and no gate", async () => {
  const { asked, delivered, verdict } = await run({ name: "x", prefix: "Maybe ", suffix: " P9" }, {});
  expect([asked.size, delivered, verdict]).toEqual([0, `Maybe ${TEXT} P9`, "ungated"]);
});
