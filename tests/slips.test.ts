import { describe, expect, it } from "vitest";
import { formQuestion } from "../packages/agents/src/question";
import { choice, record } from "../packages/engine/src/form";
import { openSession, scripted } from "../packages/models/src/gateway.fixture";

const TEXT = { type: "text" };
const SCORE = { type: "integer", min: -5, max: 10 };
const CASES = { accuse: { target: choice("player", ["P2", "P3"]), strength: SCORE }, say: { words: TEXT } };

/** A form of each shape that players, rewriters, judges and raters are given, with an answer to it. */
const QUESTIONS = [
  [
    { type: "each", keys: ["P2", "P3"], among: ["P1", "P2", "P3"], value: SCORE },
    { P2: 7, P3: -1 },
  ],
  [
    record({ utterances: { type: "list", min: 1, max: 2, item: { type: "variant", tag: "predicate", cases: CASES } } }),
    {
      utterances: [
        { predicate: "accuse", target: "P3", strength: 4 },
        { predicate: "say", words: "7" },
      ],
    },
  ],
  [record({ rewrite: TEXT }), { rewrite: 'P3 lied\nbecause "P2": said {a,} [b,]' }],
  [record({ same: { type: "boolean" }, answer: choice("answer", ["1", "2"]) }), { same: false, answer: "2" }],
];

const said = (content, finish_reason = "stop") => ({ message: { content }, finish_reason });
const json = (answer, change) => JSON.stringify(answer, (_, value) => change?.(value) ?? value);
const quoting = (type) => (answer) => said(json(answer, (value) => (typeof value === type ? String(value) : value)));
const recased = (change) => (answer) => said(json(answer).replace(/(?<=[{,])"\w+":/g, change));

const SLIPS = {
  "quoted numbers": quoting("number"),
  "quoted truth values": quoting("boolean"),
  "a choice with no quotes": (answer) => said(json(answer).replace('"answer":"2"', '"answer":2')),
  "keys in lower case": recased((key) => key.toLowerCase()),
  "keys in upper case": recased((key) => key.toUpperCase()),
  "a raw line break": (answer) => said(json(answer).replaceAll("\\n", "\n")),
  "a trailing comma": (answer) =>
    said(json(answer).replace(/\]?\}$/, (end) => [...end].map((at) => `,${at}`).join(""))),
  "an envelope": (answer) => said(json({ properties: answer })),
  "a list around it": (answer) => said(json([answer])),
  "the cap just reached": (answer) => said(json(answer), "length"),
  "its place in the reasoning": (answer) => ({ message: { content: null, reasoning_content: json(answer) } }),
};

function questionOf(form, step = 0) {
  const messages = [{ role: "user", parts: ["Answer."] }];
  const place = { step, seat: "P1", path: "ask" };
  return formQuestion(form, {
    place,
    model: "local/any",
    messages,
    temperature: 0,
    maxTokens: 99,
    kind: "ask",
    simulate: () => expect.unreachable(),
  });
}

describe.each(Object.entries(SLIPS))("an answer with %s", (_, slip) => {
  it("is read at the first try, and the same on resume", async () => {
    const replies = QUESTIONS.map(([, answer]) => ({ body: { choices: [slip(answer)] } }));
    const { ask, gateway, journal, requests } = await scripted(replies);
    for (const asking of [ask, openSession(gateway, { journal }).ask])
      for (const [step, [form, value]] of QUESTIONS.entries())
        expect(await asking(questionOf(form, step))).toEqual({ valid: true, value });
    expect(requests).toHaveLength(QUESTIONS.length);
  });
});

it.each(['"7 or 8"', '"7.5"', '"7/10"', '""', '"11"', "true"])("takes %s for no score", async (score) => {
  const { ask } = await scripted([{ body: { choices: [said(`{"p2":${score},"p3":"1"}`)] } }]);
  expect(await ask(questionOf(QUESTIONS[0][0]))).toEqual({
    valid: false,
    reason: "P2 must be a whole number from -5 to 10",
  });
});

it("asks again rather than take a message under a key in capitals for silence", async () => {
  const replies = ['{"Message":"Hello."}', '{"message":"Hello."}'].map((text) => ({ body: { choices: [said(text)] } }));
  const { ask } = await scripted(replies);
  const form = record({ message: { type: "text", optional: true } });
  expect(await ask(questionOf(form))).toEqual({ valid: true, value: { message: "Hello." } });
});

it("keeps a slip invalid that was stored as such, and goes on with the second try", async () => {
  const replies = ["Hm.", '{"P2":2,"P3":2}'].map((content) => ({ body: { choices: [said(content)] } }));
  const { ask, gateway, journal, requests } = await scripted(replies);
  const question = questionOf(QUESTIONS[0][0]);
  await ask(question);
  journal.records()[0].reply = '{"P2":"9","P3":"9"}';
  expect(await openSession(gateway, { journal }).ask(question)).toEqual({ valid: true, value: { P2: 2, P3: 2 } });
  expect(requests).toHaveLength(2);
});
