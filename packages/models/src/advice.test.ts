import { expect, test } from "vitest";
import { errorFor } from "./advice";
import { failureOf, redact } from "./failure";
import { INVALID_REASONS, InvalidAnswerCounter } from "./invalid-answers";

const said = (status, message, more = {}) => failureOf(status, { error: { message, ...more } });
const unanswered = (detail) => ({ fault: "transient", detail, retryAfterMs: null });

function gemini(quotaId, retryDelay) {
  const message = `You exceeded your current quota, please check your plan and billing details. ${"More. ".repeat(90)}`;
  const details = [{ violations: [{ quotaId }] }, { retryDelay }];
  return failureOf(429, [{ error: { code: 429, status: "RESOURCE_EXHAUSTED", message, details } }]);
}

const tooLarge = (status, requested) =>
  said(status, `Request too large for model m on tokens per minute (TPM): Limit 6000, Requested ${requested}.`, {
    code: "rate_limit_exceeded",
  });

test.each([
  [
    "Anthropic's spending limit",
    said(400, "You have reached your specified API usage limits."),
    "quota",
    /spending limit.*Raise/,
  ],
  [
    "a workspace's limit",
    said(429, "You have reached your specified workspace API usage limits."),
    "quota",
    /spending limit/,
  ],
  ["OpenAI's hard limit", said(400, "No.", { code: "billing_hard_limit_reached" }), "quota", /spending limit/],
  [
    "OpenRouter's key limit",
    said(403, "Key limit exceeded (monthly limit).", { code: 403 }),
    "quota",
    /spending limit/,
  ],
  ["a bare 403", said(403, "Forbidden"), "key", /permissions and the spending limit of LAB_API_KEY/],
  ["a region", said(403, "Country, region, or territory not supported"), "refused", /where this machine is/],
  [
    "OpenRouter's parameters",
    said(404, "No endpoints found that can handle the requested parameters."),
    "refused",
    /upstream.*`temperature`/,
  ],
  [
    "OpenRouter's data policy",
    said(404, "No endpoints found matching your data policy"),
    "refused",
    /privacy settings/,
  ],
  ["OpenRouter's unserved model", said(404, "No endpoints found for a/b."), "refused", /does not serve/],
  [
    "a retired model",
    said(404, "This model models/m is no longer available to new users."),
    "refused",
    /does not serve/,
  ],
  [
    "a model's own setting",
    { ...said(400, "No."), setting: "the parameter top_p" },
    "refused",
    /not take the parameter top_p/,
  ],
  ["a wrong address", said(404, "Not Found"), "refused", /LAB_BASE_URL/],
  ["a missing system role", said(400, "System role not supported"), "refused", /takes no system message/],
  ["a cap too high", said(400, "max_tokens is too large: 90000."), "refused", /Lower its `maxTokens`/],
  ["a tier not offered", said(400, "Invalid service_tier argument"), "refused", /Remove its `tier`/],
  ["an unknown parameter", said(400, "Unrecognized argument: top_k"), "refused", /Change what it names.*top_k/],
  ["Groq's 413", tooLarge(413, 9000), "quota", /in a minute.*`maxTokens`/],
  ["the same as a 429", tooLarge(429, 9000), "quota", /in a minute/],
  ["Gemini's minute", gemini("RequestsPerMinutePerProject", "37s"), "outage", /keeps limiting/],
  ["Gemini's day", gemini("RequestsPerDayPerProject", "37s"), "quota", /day's allowance/],
  ["flex's 429", said(429, "Try later.", { code: "resource_unavailable" }), "outage", /no spare capacity.*flex/],
  ["Anthropic's 529", said(529, "Overloaded"), "outage", /overloaded/],
  ["a certificate", unanswered("self-signed certificate in certificate chain"), "outage", /NODE_EXTRA_CA_CERTS/],
  ["a slow model", unanswered("the reply stalled, or took over 600 s"), "outage", /CETERIS_TIMEOUT_SECONDS/],
])("the pause at %s names its cause and the remedy", (_name, failure, cause, advice) => {
  const error = errorFor("lab/m", { ...failure, detail: redact(failure.detail, null) });
  expect(error).toMatchObject({ code: "paused", cause, message: expect.stringMatching(advice) });
});

test.each([
  ["Gemini's wait", gemini("RequestsPerMinutePerProject", "1.5s"), { fault: "rate_limit", retryAfterMs: 1500 }],
  ["a 413 that a wait cures", tooLarge(413, 5000), { fault: "rate_limit" }],
  ["flex's 429", said(429, "Try later.", { code: "resource_unavailable" }), { fault: "rate_limit" }],
  ["a 413 for size", said(413, "Payload too large"), { fault: "too_long" }],
  ["OpenRouter's moderation", said(403, "m requires moderation. Your input was flagged."), { fault: "content_policy" }],
  [
    "Groq's misfit",
    said(400, "It does not match the schema.", { code: "json_validate_failed", failed_generation: "P2!" }),
    { fault: "bad_answer", mayBeBilled: true, answer: { reply: "P2!", finishReason: "misfit" } },
  ],
  [
    "OpenAI's used-up cap",
    said(400, "Could not finish the message because max_tokens or model output limit was reached."),
    { fault: "bad_answer", mayBeBilled: true, answer: { reply: "", finishReason: "length" } },
  ],
])("%s pauses nothing by itself", (_name, failure, expected) => expect(failure).toMatchObject(expected));

test.each([
  [INVALID_REASONS.thinking, undefined, /thinking uses up the token cap.*`maxTokens`.*`reasoning`/],
  [INVALID_REASONS.cutOff, undefined, /cut off at the token cap.*`maxTokens`/],
  [INVALID_REASONS.refused, undefined, /refuses to answer/],
  [INVALID_REASONS.filtered, undefined, /content filter/],
  [INVALID_REASONS.empty, undefined, /replies are empty/],
  ["P2 must be a whole number.", undefined, /stronger model.*P2 must be/],
  ["The reply held no log-probabilities.", "read", /read: sample/],
])("a pause after answers like %j names that cause, whatever the last one was", (reason, mode, advice) => {
  const watch = new InvalidAnswerCounter();
  for (let call = 0; call < 29; call += 1) watch.count("lab/m", reason, mode);
  expect(() =>
    watch.count("lab/m", reason === INVALID_REASONS.refused ? INVALID_REASONS.empty : INVALID_REASONS.refused, mode),
  ).toThrow(advice);
});
