import { expect, test } from "vitest";
import { readCompletion } from "./completion";
import { completion, scripted } from "./gateway.fixture";
import { givesLogprobs, readingOf, readingQuestion, startAlike } from "./readings";

const top = (chances) => ({ top: Object.entries(chances).map(([token, chance]) => [token, Math.log(chance)]) });
const close = (values) => values.map((value) => expect.closeTo(value, 9));

test("a choice's spellings are summed, and the shares are of what the choices cover", () => {
  const { chances, coverage } = readingOf(top({ Yes: 0.3, " yes": 0.1, YES: 0.05, No: 0.15, The: 0.4 }), ["Yes", "No"]);
  expect([...chances, coverage]).toEqual(close([0.75, 0.25, 0.6]));
});

test("a choice outside the top tokens counts as zero", () => {
  expect(
    readingOf(
      {
        top: [
          ["Yes", Math.log(0.5)],
          ["No", -9999],
        ],
      },
      ["Yes", "No", "Maybe"],
    ),
  ).toEqual({ chances: [1, 0, 0], coverage: 0.5 });
});

test("the start of a choice counts for it, unless the model has a longer token for that choice", () => {
  expect(readingOf(top({ Gu: 0.6, Inn: 0.2 }), ["Guilty", "Innocent"]).chances).toEqual(close([0.75, 0.25]));
  expect(readingOf(top({ Yes: 0.4, No: 0.1, N: 0.3, Nope: 0.1, "\n": 0.1 }), ["Yes", "No"]).coverage).toBeCloseTo(
    0.5,
    9,
  );
  expect(readingOf(top({ H: 0.6, Hold: 0.2 }), ["Hire", "Hold"]).chances).toEqual(close([0.75, 0.25]));
  expect(readingOf(top({ H: 0.6 }), ["Hire", "Hold"]).coverage).toBe(0);
});

test.each([
  [["Yes", "No"], false],
  [["1", "2", "3"], false],
  [["Accept", "Abstain"], false],
  [["是", "否"], false],
  [["1", "10"], true],
  [["10", "15"], true],
  [["No", "Not sure"], true],
  [["A", "Also"], true],
  [["Very likely", "very unlikely"], true],
])("%j may share a first token: %s", (labels, expected) => {
  expect(startAlike(labels)).toBe(expected);
});

test("a reading is invalid only under a tenth, and its coverage is kept even then", () => {
  const { check } = readingQuestion(["Yes", "No"], {}, () => []);
  expect(check(top({ Yes: 0.11, I: 0.89 }))).toMatchObject({ valid: true, value: { chances: [1, 0] } });
  expect(check(top({ Yes: 0.09, I: 0.91 }))).toMatchObject({
    valid: false,
    reason: expect.stringContaining('The likeliest token was "I"'),
    partial: { coverage: expect.closeTo(0.09, 9) },
  });
  expect(check({ top: [] })).toMatchObject({ valid: false, reason: "The reply held no log-probabilities." });
});

test("a reply keeps its calls of tools and loses its thinking, and a refusal is its text", () => {
  const replyOf = (message, finish_reason = "stop") =>
    JSON.parse(readCompletion({ choices: [{ message, finish_reason }] }, [], "reply").reply);
  const tool_calls = [{ id: "1", function: { name: "cancel", arguments: { id: 7 } } }];
  expect(replyOf({ content: null, tool_calls })).toEqual({
    text: "",
    toolCalls: [{ name: "cancel", arguments: '{"id":7}' }],
    cutOff: false,
  });
  expect(replyOf({ content: "<think>Hm.</think> Yes, I" }, "length")).toEqual({
    text: "Yes, I",
    toolCalls: [],
    cutOff: true,
  });
  expect(replyOf({ content: null, refusal: "I won't." }).text).toBe("I won't.");
});

const withLogprobs = (logprobs) => ({ body: { choices: [{ message: { content: "Yes" }, logprobs }] } });
const firstToken = (token) => withLogprobs({ content: [{ top_logprobs: [{ token, logprob: -0.1 }] }] });

test.each([
  ["gives them", firstToken("Yes"), true],
  ["ignores the parameter", completion("Yes"), false],
  ["opens by thinking", firstToken("<think>"), false],
  ["wants a number for logprobs", { status: 400, body: { error: { message: "logprobs must be an integer" } } }, false],
  ["gives them in another shape", withLogprobs({ tokens: ["Yes"], token_logprobs: [-0.1] }), false],
])("a server that %s is read by its log-probabilities: %#", async (_, reply, gives) => {
  const { ask } = await scripted([reply]);
  expect(await givesLogprobs({ ask }, "local/any")).toBe(gives);
});
