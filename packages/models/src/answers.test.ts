import { expect, test } from "vitest";
import { readAnswer } from "./answers";
import { vote } from "./gateway.fixture";
import { INVALID_REASONS } from "./invalid-answers";
import { answerInReasoning } from "./slips";

const verdict = (reply, finishReason = "stop", question = vote()) => readAnswer(question, { reply, finishReason });

test.each([
  ['{"Target":"P2"}'],
  ['{"target":"P2",}'],
  ['Here it is:\n```json\n{"TARGET ": "P2" ,\n}\n```'],
  ['[{"target":"P2"}]'],
  ['{"properties":{"Target":"P2"}}'],
  ['{"type":"object","properties":{"target":"P2"},"required":["target"]}'],
  ['[{"vote":{"answer":{"target":"P2",}}},]'],
  ['{"target":"P2"}\n\n  \n', "length"],
  ['<think>P3? {"target":"P3"}</think>```json\n{"target":"P2"}\n``', "length"],
  ['{"target":"P2",}', "misfit"],
])("%j is read", (reply, finishReason) => expect(verdict(reply, finishReason)).toEqual({ valid: true, value: "P2" }));

test.each([
  ["two in a list", '[{"target":"P2"},{"target":"P3"}]'],
  ["two spellings of a key", '{"Target":"P2","TARGET":"P3"}'],
  ["an illegal choice beside a legal one", '{"target":"P1","Target":"P3"}'],
  ["two with slips", '{"Target":"P2"} or {"Target":"P3"}'],
  ["a draft, and then a slip", '{"target":"P2"} No, wait: {"target":"P3",}'],
  ["a draft, and then half an answer", '{"target":"P2"} No, wait: {"target":"P'],
  ["a wrapper that means something", '{"rejected":{"target":"P2"}}'],
  ["an envelope beside an answer", '{"target":"P1","answer":{"target":"P2"}}'],
  ["the schema itself", JSON.stringify(vote().schema("exact"))],
  ["a list that never closes", '[{"Target":"P2"},'],
  ["an open object at the cap", '{"target":"P2"', "length"],
  ["an open envelope at the cap", '{"answer":{"target":"P2"}', "length"],
  ["an open list at the cap", '[{"target":"P2"}', "length"],
  ["a draft at the cap", 'One option is {"target":"P2"}', "length"],
  ["second thoughts at the cap", '{"target":"P2"} But on second', "length"],
  ["a thought at the cap", '<think>{"target":"P2"}', "length"],
  ["a filtered reply", '{"target":"P2"}', "content_filter"],
])("%s is not guessed at", (_name, reply, finishReason) => {
  expect(verdict(reply, finishReason)).toMatchObject({ valid: false });
});

test("an answer that was stored as valid keeps its value", () => {
  const reply = '{"target":"P2"} No, wait: {"target":"P3",}';
  expect(readAnswer(vote(), { reply, finishReason: "stop", invalid: null })).toEqual({ valid: true, value: "P2" });
});

test("a slip hides no other fault", () => {
  expect(verdict('[{"Target":"P1",}]')).toEqual({ valid: false, reason: "Not a target." });
});

test.each([
  ["", undefined, INVALID_REASONS.thinking],
  ["<think>Let me see", undefined, INVALID_REASONS.thinking],
  ['{"target":"P', undefined, INVALID_REASONS.cutOff],
  ["<think>Let me see", "text", INVALID_REASONS.thinking],
  ['{"text":"","toolCalls":[],"cutOff":true}', "reply", INVALID_REASONS.thinking],
  ['{"top":[]}', "read", "Not a target."],
])("at the cap, %j in the mode %s is told by its cause", (reply, mode, reason) => {
  expect(verdict(reply, "length", vote(0, { mode }))).toEqual({ valid: false, reason });
});

test.each([
  ['{"target":"P2"}', "stop", true],
  ['{"target":"P2"}', "length", false],
  ['Perhaps {"target":"P2"}', "stop", false],
  ["P2 is lying.", "stop", false],
])("the reasoning %j that ends in %s is an answer: %s", (reasoning, finishReason, isAnswer) => {
  expect(answerInReasoning(reasoning, finishReason)).toBe(isAnswer ? reasoning : "");
});

test("takes no text that was cut off, unless a game has gone on from it", () => {
  const question = vote(0, { mode: "text", check: (value) => ({ valid: true, value }) });
  const cut = { reply: "I suspect P", finishReason: "length" };
  expect(readAnswer(question, cut)).toEqual({ valid: false, reason: INVALID_REASONS.cutOff });
  expect(readAnswer(question, { ...cut, invalid: null })).toEqual({ valid: true, value: "I suspect P" });
});
