import { measureText } from "@ceteris/language";
import { expect, it } from "vitest";
import { measurePassages } from "./measured";
import { examinedIn, summarize } from "./results";
import { carriedOut, planned, played } from "./validation.fixture";

it("judges neither a variety nor another language by standard English", async () => {
  const arms = ["range.low", { name: "scots", variety: "Scots" }, { name: "es", language: "Spanish" }];
  const material = await played({ games: 1, arms, options: { talkRounds: 3, maxDays: 2 } });
  const plan = planned(material, { parts: ["listeners", "cefr"], passages: 3, gate: "standard" });
  const { done } = await carriedOut(plan, material.games);
  const { listeners, cefr } = summarize(plan.spec, done);
  const onEnglish = listeners.scores.filter(({ question }) => /command of English|limited range/.test(question));
  expect(new Set(onEnglish.map(({ a }) => a))).toEqual(new Set(["range.low"]));
  expect(new Set(cefr.evidence.map(({ arm }) => arm))).toEqual(new Set(["control", "range.low"]));
  expect(plan.spec.notes.join(" ")).toMatch(/scots is a variety .* es is in another language/);

  const { levels, passages } = await measurePassages(plan.spec, examinedIn(done), async (texts) =>
    texts.map((text) => ({ ...measureText(text), grammarErrors: 1 })),
  );
  const having = (name) => levels.flatMap(({ arm, means }) => (means[name] === null ? [] : arm));
  expect(new Set(passages.map(({ arm }) => arm)).size).toBe(4);
  expect(having("grammarErrors")).toEqual(["control", "range.low"]);
  expect(having("frequency")).toEqual(["control", "range.low", "scots"]);
  expect(passages.filter(({ arm, measures }) => arm === "scots" && measures.grammarErrors !== null)).toEqual([]);
});
