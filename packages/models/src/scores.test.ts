import { expect, test } from "vitest";
import { completion, failureOf, scripted, vote } from "./gateway.fixture";

const accept = (value) => ({ valid: true, value });
const scoring = vote(0, {
  mode: "score",
  maxTokens: 0,
  messages: [
    { role: "user", parts: ["P2 replies:"] },
    { role: "assistant", parts: [" sí señor"] },
    { role: "assistant", parts: [" no"] },
  ],
  check: accept,
});

/** As vLLM echoes, with a start token that the text lacks. */
function echo(index, text, logprobs) {
  return { index, text, logprobs: { tokens: ["<s>", ...text.split(/(?= )/)], token_logprobs: [null, ...logprobs] } };
}
const CHOICES = [
  echo(0, "P2 replies:", [-9, -8]),
  echo(1, "P2 replies: sí señor", [-9, -8, -1, -2]),
  echo(2, "P2 replies: no", [-9, -8, -5]),
];

test("only a continuation's own tokens are scored, and the journal answers the second time", async () => {
  const { ask, requests, journal } = await scripted([{ body: { choices: CHOICES.toReversed() } }]);
  const scores = accept({ logprobs: [[-1, -2], [-5]] });
  expect([await ask(scoring), await ask(scoring)]).toEqual([scores, scores]);
  expect(requests).toMatchObject([
    { url: "/v1/completions", body: { prompt: CHOICES.map(({ text }) => text), echo: true, max_tokens: 0 } },
  ]);
  expect(journal.records()).toMatchObject([{ messages: scoring.messages, invalid: null }]);
});

test.each([
  ["refuses echo", { status: 400, body: { error: { message: "echo and logprobs are not supported" } } }, /not supp/],
  ["has no such route", { status: 404, body: "Not Found" }, /404/],
  ["ignores echo", { body: { choices: CHOICES.map(({ index }) => ({ index, text: "", logprobs: null })) } }, /no log/],
  ["cuts the end", { body: { choices: CHOICES.with(1, echo(1, "P2 replies: sí", [-9, -8, -1])) } }, /cut short/],
  ["leaves a token out", { body: { choices: CHOICES.with(2, echo(2, "P2 replies: no", [-9, -8, null])) } }, /no log/],
])("a server that %s pauses the run with the reason, and gives no score", async (_, reply, reason) => {
  const { ask, journal } = await scripted([reply]);
  const error = await failureOf(ask(scoring));
  expect(error).toMatchObject({ code: "paused", message: expect.stringMatching(/can't score a given text/) });
  expect(error.message).toMatch(reason);
  expect(journal.records()).toEqual([]);
});

test("plain text is asked for with no schema, and once more if it is cut off", async () => {
  const said = (content, finish_reason) => completion("", { choices: [{ message: { content }, finish_reason }] });
  const { ask, requests } = await scripted([
    said("Vote for", "length"),
    said("<think>Hm.</think>Vote for P2.", "stop"),
  ]);
  expect(await ask(vote(0, { mode: "text", check: accept }))).toEqual(accept("Vote for P2."));
  expect(JSON.stringify(requests[0].body)).not.toMatch(/response_format|schema/);
});
