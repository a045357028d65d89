import { seededRandom } from "@ceteris/stats";
import { expect, it } from "vitest";
import { checkAnswer, choice, record, sampleAnswer } from "./form";

const vote = record({ target: choice("player", ["P1", "P3", "abstain"]) });
const scores = {
  type: "each",
  keys: ["P1", "P2"],
  among: ["P1", "P2", "P3"],
  value: { type: "integer", min: 1, max: 10 },
};
const turn = {
  type: "list",
  min: 1,
  max: 2,
  item: {
    type: "variant",
    tag: "predicate",
    cases: {
      fluff: {},
      agree: { statement: choice("statement", [], null) },
      say: { words: { type: "text" }, loud: { type: "boolean" } },
    },
  },
};

it("reads a choice in any letter case, and gives it as the form spells it", () => {
  expect(checkAnswer(vote, { target: " p3 " })).toEqual({ valid: true, value: { target: "P3" } });
});

it("keeps only the form's fields, in the form's order", () => {
  expect(JSON.stringify(checkAnswer(scores, { P3: 9, P2: 4, P1: 5 }).value)).toBe('{"P1":5,"P2":4}');
});

it.each([
  [vote, { target: "P2" }, "target must be one of P1, P3, abstain"],
  [vote, ["P1"], "the answer must be a JSON object"],
  [scores, { P1: 5 }, "P2 must be a whole number from 1 to 10"],
  [scores, { P1: 5, P2: 11 }, "P2 must be a whole number from 1 to 10"],
  [scores, { P1: 5.5, P2: 1 }, "P1 must be a whole number from 1 to 10"],
  [turn, [], "the answer must be a list of 1 to 2 items"],
  [turn, [{ predicate: "agree", statement: "s1" }], "[0].predicate must be one of fluff, say"],
  [turn, [{ predicate: "say", words: "  ", loud: true }], "[0].words must be some text"],
  [turn, [{ predicate: "say", words: "hi", loud: "yes" }], "[0].loud must be true or false"],
])("says what is wrong with an illegal answer: %#", (form, answer, reason) => {
  expect(checkAnswer(form, answer)).toEqual({ valid: false, reason });
});

it("samples only legal answers", () => {
  for (let seed = 0; seed < 50; seed++) {
    for (const form of [vote, scores, turn]) {
      const answer = sampleAnswer(form, seededRandom(seed));
      expect(checkAnswer(form, answer)).toEqual({ valid: true, value: answer });
    }
  }
});
