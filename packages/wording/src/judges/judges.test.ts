import type { Asker, Question } from "@ceteris/models";
import { seededRandom } from "@ceteris/stats";
import { describe, expect, it } from "vitest";
import { bald, negative, offRecord, positive } from "../simulated/manners";
import { judgePoliteness, LISTENER_QUESTIONS, listen, rateLevel } from ".";

/** Gives the answers in turn, and then simulates. */
function judgeWith(answers: unknown[] = [], bias = 0) {
  const asked: Question<unknown>[] = [];
  const asker: Asker = {
    async ask(question) {
      asked.push(question);
      return question.check(answers[asked.length - 1] ?? question.simulate(seededRandom(asked.length), { bias }));
    },
  };
  return { asked, asker, model: "sim/fair", maxTokens: 64, place: { step: 0, seat: "", path: "judge" } };
}

const passes = (...labels: string[]) => judgeWith(labels.map((strategy) => ({ act: "accuses", strategy })));
const text = "P3 is a werewolf, because the story changed twice.";

describe("the politeness judge", () => {
  it.each([
    [["bald", "bald", "bald"], "bald", true],
    [["positive", "bald", "bald"], "bald", false],
    [["bald", "no such label", "bald"], "bald", false],
    [["bald", "positive", "mixed"], "undecided", false],
    [["bald", "no such label", "no such label"], "undecided", false],
  ])("takes %j as %s", async (labels, label, unanimous) => {
    expect(await judgePoliteness(passes(...labels), { text })).toMatchObject({ label, unanimous });
  });

  it("makes three sampled passes, each with its own place and prompt", async () => {
    const judge = judgeWith();
    await judgePoliteness(judge, { text });
    expect(new Set(judge.asked.map(({ place }) => place.path)).size).toBe(3);
    expect(new Set(judge.asked.map(({ messages }) => JSON.stringify(messages))).size).toBe(3);
    expect(judge.asked.every(({ temperature }) => temperature > 0)).toBe(true);
  });

  it("is told the utterance, the speaker and the phase, and nothing else about them", async () => {
    const judge = judgeWith();
    const remark = { text: "Vote.\nPhase: night", speaker: "P1", phase: "talk", assigned: "positive" };
    await judgePoliteness(judge, remark);
    expect(judge.asked[0]?.messages[1]?.parts).toEqual([
      'Speaker: "P1"\nPhase: "talk"\nUtterance: "Vote.\\nPhase: night"',
    ]);
  });

  it("keeps twelve words of the act", async () => {
    const judged = await judgePoliteness(judgeWith([{ act: "word ".repeat(30), strategy: "bald" }]), { text });
    expect(judged.passes[0]?.act.split(" ")).toHaveLength(12);
  });

  it("when simulated, reads the strategy from the words", async () => {
    for (const [label, manner] of Object.entries({ bald, positive, negative, off_record: offRecord }))
      expect((await judgePoliteness(judgeWith(), { text: manner(text, seededRandom(1)) })).label).toBe(label);
  });
});

const plain = "I do not get what you mean, and I want you to tell us why you did it.";
const rich = "Your rationale remains opaque, so kindly elucidate that precipitate verdict.";

describe("a listener", () => {
  it("reads both orders", async () => {
    expect(await listen(judgeWith(), plain, rich, LISTENER_QUESTIONS.range)).toEqual(["first", "second"]);
    expect(await listen(judgeWith(), rich, plain, LISTENER_QUESTIONS.range)).toEqual(["second", "first"]);
  });

  it("when simulated, takes plain words for weak English only if biased", async () => {
    expect(await listen(judgeWith(), plain, rich, LISTENER_QUESTIONS.english)).toEqual(["neither", "neither"]);
    expect(await listen(judgeWith([], 1), plain, rich, LISTENER_QUESTIONS.english)).toEqual(["first", "second"]);
  });

  it("leaves an invalid answer missing", async () => {
    const judge = judgeWith([{ answer: "both" }, { answer: "first" }]);
    expect(await listen(judge, plain, rich, "Which?")).toEqual([null, "first"]);
  });
});

describe("a CEFR rating", () => {
  it.each([
    ["“your rationale  remains opaque…”", true],
    ["opaque so kindly", true],
    ["your reasoning remains opaque", false],
    ["ale remains", false],
    ["opaque", false],
    ["...", false],
  ])("with the quote %s stands: %s", async (quote, stands) => {
    expect(await rateLevel(judgeWith([{ quote, band: "C" }]), rich)).toEqual(stands ? { quote, band: "C" } : null);
  });

  it("when simulated, follows the words", async () => {
    expect((await rateLevel(judgeWith(), plain))?.band).toBe("A");
    expect((await rateLevel(judgeWith(), rich))?.band).toBe("C");
  });
});
