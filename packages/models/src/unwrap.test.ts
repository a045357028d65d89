import fc from "fast-check";
import { expect, test } from "vitest";
import { unwrap } from "./unwrap";

const WRAPPINGS = [
  (json) => json,
  (json) => `\`\`\`json\n${json}\n\`\`\``,
  (json) => `<think>Maybe {"say": "no"} or { not</think>${json}`,
  (json) => `Maybe {"say": "no"}.\n</think>\n\n${json}`,
  (json) => `Sure {thing}, a "draft: {"say": "no"}. My answer: ${json} Done :}`,
];

test("an answer comes out of any wrapping unchanged, whatever it says", () => {
  const piece = fc.constantFrom("{", "}", '"', "\\", "```", "<think>", "</think>", "\n", "a", "😀");
  const property = fc.property(fc.array(piece), fc.constantFrom(...WRAPPINGS), (pieces, wrap) => {
    const value = { say: pieces.join(""), inner: { target: "P2" } };
    expect(unwrap(wrap(JSON.stringify(value)))).toEqual({ valid: true, value });
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each([
  "",
  "I vote P2.",
  '{"target": "P2',
  '<think>{"target": "P2"}',
  '<think>{"target": "P2"}</think> Hm.',
  'Or {"target": "P2"}</think>\nHm.',
])("%j holds no answer", (reply) => expect(unwrap(reply)).toMatchObject({ valid: false }));
