import { measureText } from "@ceteris/language";
import { beforeAll, describe, expect, it } from "vitest";
import { estimatePlan } from "./estimate";
import { measurePassages } from "./measured";
import { examinedIn, summarize } from "./results";
import { carriedOut, imported, planned, played, talk } from "./validation.fixture";
import { knowing } from "./work";

const QUESTION = "Which speaker sounds franker?";
const ALL = { parts: ["listeners", "cefr", "natural"], passages: 3 };

describe("a validation of a simulated study", () => {
  let material: Awaited<ReturnType<typeof played>>;
  let plan: ReturnType<typeof planned>;
  let first: Awaited<ReturnType<typeof carriedOut>>;
  beforeAll(async () => {
    const arms = ["range.low", "range.high", { name: "frank", prefix: "Frankly, ", question: QUESTION }];
    material = await played({
      games: 2,
      arms,
      options: { talkRounds: 3, maxDays: 2 },
      contrasts: [["range.low", "range.high"]],
    });
    plan = planned(material, ALL);
    first = await carriedOut(plan, material.games);
  });

  it("finds plainer words under range.low and rarer ones under range.high, by measure and by ear", async () => {
    const { contrasts } = await measurePassages(plan.spec, examinedIn(first.done), async (texts) =>
      texts.map((text) => measureText(text)),
    );
    const signs = (rows) => rows.filter(({ a }) => a !== "frank").map(({ estimate }) => Math.sign(estimate));
    expect(signs(contrasts.filter(({ measure, sample }) => measure === "frequency" && sample === "all"))).toEqual([
      1, -1, 1,
    ]);
    const { scores } = summarize(plan.spec, first.done).listeners;
    expect(signs(scores.filter(({ question }) => question.includes("range")))).toEqual([1, -1, 1]);
    expect(scores.filter(({ question }) => question === QUESTION).map(({ a }) => a)).toEqual(["frank"]);
  });

  it("gives every call a place of its own, and tells no judge of an arm", () => {
    const places = first.asked.map(({ branch, question }) => JSON.stringify([branch, question.place]));
    expect(new Set(places).size).toBe(places.length);
    const judging = first.asked.filter(({ question }) => ["listening", "cefr", "politeness"].includes(question.kind));
    expect(judging.length).toBeGreaterThan(200);
    expect(JSON.stringify(judging.map(({ question }) => question.messages))).not.toMatch(
      /range\.(low|high)|\bcontrol\b/,
    );
  });

  it("rewrites under the strict gate unless told otherwise", async () => {
    const standard = await carriedOut(
      planned(material, { parts: ["passages"], passages: 1, gate: "standard" }),
      material.games,
    );
    const kinds = ({ asked }) => new Set(asked.map(({ question }) => question.kind));
    expect([kinds(standard).has("judgement"), kinds(first).has("judgement")]).toEqual([true, false]);
  });

  it("makes as many calls as it estimated", async () => {
    const estimate = await estimatePlan(plan, async (number) => material.games[number - 1].transcript);
    expect(estimate).toMatchObject({ calls: first.asked.length, costUsd: 0 });
    expect(estimate.warning).toMatch(/^Passages come from only 2 games, and an interval needs 6. No comparison/);
  });

  it("asks only what an earlier one didn't", async () => {
    const outputs = new Map(plan.tasks.map(({ name }, index) => [name, [first.done[index].output]]));
    const next = planned(material, { ...ALL, listeners: ["sim/fair", "sim/biased"] });
    const tasks = next.tasks.map(({ name, input }) => ({ name, input: knowing(input, outputs.get(name) ?? []) }));
    const { asked } = await carriedOut({ ...next, tasks });
    expect(new Set(asked.map(({ question }) => `${question.kind} ${question.model}`))).toEqual(
      new Set(["listening sim/biased"]),
    );
  });

  it.each([
    [{ judge: "sim/biased" }, ["natural"]],
    [{ gate: "standard" }, ["passages"]],
    [{ maxTokens: 99 }, ["passages", "natural"]],
    [{ budgetUsd: 1, concurrency: 2 }, []],
  ])("with %j shares no task of %j", (change, parts) => {
    const names = new Set(plan.tasks.map(({ name }) => name));
    const fresh = planned(material, { ...ALL, ...change }).tasks.filter(({ name }) => !names.has(name));
    expect(fresh).toHaveLength(plan.tasks.filter(({ input }) => parts.includes(input.part)).length);
  });

  it("keeps the study's budget, and so needs every price", () => {
    const capped = { ...material, study: { ...material.study, budgetUsd: 5 } };
    const settings = { parts: ["natural"], judge: "local/small" };
    expect(() => planned(capped, settings)).toThrow("the price of local/small is unknown, so the budget of US$5");
    const price = { input: 1, output: 2 };
    const { budgetUsd, prices, models } = planned(capped, { ...settings, price }).spec;
    expect([budgetUsd, prices, models]).toEqual([5, { "local/small": price }, { judge: "local/small" }]);
  });
});

describe("a validation of imported games", () => {
  const logs = imported(talk(...Array(20).fill(["P1", "I think that we should all vote for the quiet one"])));

  it("measures passages as they were spoken, with no model, and ends a sentence with each utterance", async () => {
    const plan = planned(logs, { parts: ["passages"] });
    const { done, asked } = await carriedOut(plan);
    const measured = await measurePassages(plan.spec, examinedIn(done), async (texts) =>
      texts.map((text) => measureText(text)),
    );
    expect([asked, plan.spec.models, measured.contrasts]).toEqual([[], {}, []]);
    expect(measured.levels).toMatchObject([
      { arm: "control", passages: 1, means: { words: 154, sentenceLength: 11, clauses: null } },
    ]);
  });

  it.each([
    [logs, { parts: ["listeners"] }, '"listeners" needs a study\'s arms'],
    [logs, {}, "has no judge of its own"],
    [imported(), { judge: "sim/fair" }, "has nothing to validate. No game has finished."],
    [imported(talk(["P1", "私は村人です。"])), { judge: "sim/fair" }, "not recognised as English: 1 of 1"],
  ])("is refused with the cause (%#)", (material, settings, message) => {
    expect(() => planned(material, settings)).toThrow(message);
  });
});
