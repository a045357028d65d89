import { expect, it } from "vitest";
import { inPageWords } from "./page-words";

const OUTCOMES = new Map([["votes_received", "Votes received"]]);

it.each([
  ["Raise `budgetUsd` and resume.", "Raise “Budget (US$)” and resume."],
  ["Raise budgetUsd and resume.", "Raise “Budget (US$)” and resume."],
  ['Set `read: sample`, or "replay: probe".', "Set “Answers: Sampled”, or “Kind of replay: Probe-only”."],
  [
    'It differs on votes_received, and has no "votes_received".',
    "It differs on “Votes received”, and has no “Votes received”.",
  ],
])("puts %s in a page's words", (message, shown) => expect(inPageWords(message, OUTCOMES).join("")).toBe(shown));

it.each([
  'There is no arm "seed".',
  'It drops "ceteris paribus" and "raise budgetUsd".',
  "local/maxTokens refuses `top_k` and max_tokens.",
  "`constructor` and `__proto__`",
])("leaves the words of users and providers alone: %s", (message) =>
  expect(inPageWords(message, OUTCOMES).join("")).toBe(message),
);
