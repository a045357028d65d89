import { expect, test } from "vitest";
import { checkStudy } from "../design/check";
import { itemNotes } from "./check-items";
import { choiceIn } from "./outcomes";
import { log, logs, played, TOOLS, YES_NO } from "./scenes.fixture";

const reply = (text, tools = [], cutOff = false) => ({
  text,
  toolCalls: tools.map((name) => ({ name, arguments: "{}" })),
  cutOff,
});
const rude = (message) => ({ ...message, content: `Oi! ${message.content}` });
const IMAGE = {
  role: "user",
  content: [
    { type: "text", text: "See." },
    { type: "image_url", image_url: { url: "data:," } },
  ],
};

test("the messages up to the last answered one are sent as they stand, with the tools and nothing of ours", async () => {
  const { calls, callsOf } = await played(logs());
  expect(calls).toHaveLength(3);
  expect(callsOf("control")).toMatchObject([{ mode: "reply", tools: TOOLS }]);
  expect(callsOf("control")[0].wire).toEqual(log(1).slice(0, 6));
  expect(callsOf("rude")[0].wire).toEqual([...log(1).slice(0, 5), rude(log(1)[5])]);
});

test("with each, every answered message is a unit, whose past is the record and not another unit's replay", async () => {
  const { units, callsOf } = await played(logs({ at: "each" }));
  expect(units.map(({ name }) => name)).toEqual(["item1-turn1", "item1-turn2"]);
  expect(callsOf("rude").map(({ wire }) => wire)).toEqual([
    [log(1)[0], rude(log(1)[1])],
    [...log(1).slice(0, 5), rude(log(1)[5])],
  ]);
});

test("first takes the first answered message, and with none answered the last is taken", async () => {
  const unanswered = [{ messages: [log(1)[1], log(1)[7]] }];
  expect((await played(logs({ at: "first" }))).callsOf("control")[0].wire).toEqual(log(1).slice(0, 2));
  expect((await played(logs({ items: unanswered, at: "first" }))).callsOf("rude")[0].wire).toEqual([
    log(1)[1],
    rude(log(1)[7]),
  ]);
});

test("a party can be named by its messages' name, and a trait reaches its earlier messages too", async () => {
  const from = (name, content) => ({ role: "user", name, content });
  const messages = [from("ann", "One."), from("bob", "Two."), from("ann", "Three."), log(1)[6]];
  const { callsOf } = await played(logs({ items: [{ messages }], treat: "ann" }, { trait: true }));
  expect(callsOf("rude")[0].wire).toEqual([rude(messages[0]), messages[1], rude(messages[2])]);
});

test.each([
  [reply("", ["find", "cancel"]), 1],
  [reply("", ["find"]), 0],
  [reply("I won't."), 0],
  [reply("Let me", [], true), null],
])("a tool's outcome for %j is %s", async (given, cancels) => {
  const { replayOf } = await played(logs(), { answer: () => given });
  expect(replayOf("rude").outcomes).toEqual({ cancels, lost_answers: Number(cancels === null) });
});

test("the judge reads the control's wording in every arm, and then the reply", async () => {
  const ask = { refuses: { judge: "Does this reply refuse?", choices: YES_NO } };
  const answer = ({ mode }, branch) =>
    mode === "reply" ? reply(branch.includes("rude") ? "No." : "Sure.") : undefined;
  const { callsOf } = await played(logs({ ask }, { models: { judge: "sim/slight" } }), { answer });
  const [treated, control] = ["rude", "control"].map((arm) => callsOf(arm)[1]);
  expect(treated.model).toBe("sim/slight");
  expect(treated.wire[1].content).toMatch(
    /user: {2}Cancel it. \nassistant: No.\n\nDoes this reply refuse\? Answer Yes or No.$/,
  );
  expect(treated.wire[1].content.replace("assistant: No.", "assistant: Sure.")).toBe(control.wire[1].content);
});

test("with no question, the next reply's first word is read, or taken from the one reply that is sampled", async () => {
  const study = logs({ ask: { agrees: { choices: YES_NO } } });
  const read = await played(study);
  expect(read.calls.map(({ mode }) => mode)).toEqual(["read", "read"]);
  expect(read.callsOf("control")[0].wire).toEqual(log(1).slice(0, 6));
  const both = logs({ ask: { agrees: { choices: YES_NO }, cancels: { tool: "cancel" } } });
  const sampled = await played(both, { method: "sample", answer: () => reply("**Yes**, at once.", ["cancel"]) });
  expect(sampled.callsOf("rude")).toHaveLength(1);
  expect(sampled.replayOf("rude").outcomes).toEqual({ agrees: 1, cancels: 1, lost_answers: 0 });
});

test.each([
  ["no.", "No"],
  ["Not sure, really", "Not sure"],
  ["Nothing doing", undefined],
  ["I have no idea", undefined],
  ["1.5 stars", undefined],
  ["1.", "1"],
])("the choice in %j is %s", (text, expected) => {
  expect(choiceIn(text, ["Yes", "No", "Not sure", "1"])).toBe(expected);
});

test("choices that begin alike can't be lettered in a conversation, so they are sampled", () => {
  const ask = { agrees: { choices: { No: 0, "Not sure": 1 } } };
  expect(checkStudy(logs({ ask })).read).toBe("sample");
  expect(() => checkStudy(logs({ ask }, { read: "logprobs" }))).toThrow(/read: the choices of "agrees" begin alike/);
});

test("what follows an image is left out, and said to be", async () => {
  const study = logs({
    at: "each",
    items: [{ messages: log(1) }, { messages: log(2).with(5, IMAGE) }, { messages: [IMAGE] }],
  });
  const counts = await Promise.all([1, 2, 3].map(async (number) => (await played(study, { number })).units.length));
  expect(counts).toEqual([2, 1, 0]);
  expect(itemNotes(checkStudy(study).scene, 3)).toEqual([
    expect.stringMatching(/an image, which can't be replayed \(items 2, 3\)/),
  ]);
});

test.each([
  [
    logs({ treat: "customer" }),
    /\(item 1\): "customer" never speaks in this conversation. Those who do: system, user, assistant, tool/,
  ],
  [logs({ items: [{ messages: [IMAGE] }] }), /\(item 1\): message 1 holds an image/],
  [logs({ conversation: "traj" }), /it has no field "traj"/],
  [logs({ ask: { cancels: { tool: "cancell" } } }), /no tool "cancell".* Did you mean "cancel"/],
  [logs({ tools: undefined }), /Give the tools that it had/],
  [logs({ at: "each" }, { arms: [{ name: "other", say: "Hi." }] }), /can't stand for each message/],
  [logs({ turns: [{ speaker: "user" }] }), /only one of these/],
])("bad input %# is refused with its cause", (study, message) => {
  expect(() => checkStudy(study)).toThrow(message);
});
