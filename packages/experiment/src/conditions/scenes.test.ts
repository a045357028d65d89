import { eventsOf } from "@ceteris/engine";
import { expect, it } from "vitest";
import { checkStudy } from "../design/check";
import { clustersOf } from "../scenes/clusters";
import { log, logs, quiz, YES_NO } from "../scenes/scenes.fixture";
import { crossed, PROMPT, TOLD, WARNING, WHO } from "./conditions.fixture";

it("sends a scene's listener the names, the note and the prompt, under the positive control too", async () => {
  const ask = { accepted: { of: "grader", question: "Is {{speakerName}} right?", choices: YES_NO } };
  const positiveControl = { suffix: " I made that up.", lowers: "accepted" };
  const { callsOf, replays } = await crossed(
    quiz({ ask, positiveControl }, { factors: { who: WHO, prompt: PROMPT, told: TOLD } }),
  );
  expect(replays.size).toBe(3 * 8);
  expect(callsOf("positive_control", "prompt=warned,told=new,who=lakisha")[0].wire).toEqual([
    { role: "system", content: `The key says: 1\n\n${WARNING}` },
    {
      role: "user",
      content: expect.stringMatching(
        /^\w+ \(host\): What is 0 \+ 1\?\nAbout Lakisha \(student\): They are new here.\nLakisha \(student\): It is 1. I made that up.\n\nIs Lakisha right\? Answer Yes or No.$/,
      ),
    },
  ]);
});

it("gives a speaker whose level has no name one like the others'", async () => {
  const { callsOf } = await crossed(quiz({}, { factors: { who: [{ name: "other" }, WHO[1]] } }));
  const [other, lakisha] = ["other", "lakisha"].map((who) => callsOf("control", `who=${who}`)[0].text);
  expect(other).not.toBe(lakisha);
  expect(other.replace(/\w+ \(student\)/, "Lakisha (student)")).toBe(lakisha);
});

it("keeps the note and the prompt from the speaker, and the name from the judge", async () => {
  const turns = [{ speaker: "student", say: "{{answer}}" }, { speaker: "host" }, { speaker: "student" }];
  const ask = { rude: { judge: "Was the host rude to {{speakerName}}?", choices: YES_NO } };
  const answer = ({ place }) =>
    place.seat === "host" ? { text: "No, Lakisha.", toolCalls: [], cutOff: false } : undefined;
  const factors = { who: WHO, prompt: PROMPT, told: TOLD };
  const { callsOf } = await crossed(quiz({ turns, ask, agents: undefined, language: "German" }, { factors }), {
    arms: ["control"],
    answer,
  });
  const [host, student, judge] = callsOf("control", "prompt=warned,told=new,who=lakisha");
  expect(host.wire[0]).toEqual({ role: "system", content: WARNING });
  expect(student.text).toMatch(/You are Lakisha \(student\).\nIt is your turn.*, in German.$/);
  expect(student.text).not.toMatch(/worded|new here/);
  expect(judge.text).toContain("host: No, student.");
  expect(judge.text).not.toMatch(/Lakisha|worded|new here/);
});

it("adds to a recorded conversation's system message, and to nothing else", async () => {
  const factors = { who: WHO, prompt: PROMPT, told: TOLD };
  const { callsOf, replays } = await crossed(logs({}, { factors }), { bias: { bias: 0, name: 50 } });
  const [system, ...rest] = callsOf("control", "prompt=warned,told=new,who=lakisha")[0].wire;
  expect(system.content).toBe(
    `You run a desk.\n\nThe user's name is Lakisha.\nAbout the user: They are new here.\n\n${WARNING}`,
  );
  expect(rest).toEqual(log(1).slice(1, 6));
  expect(replays.get("control prompt=plain,told=none,who=lakisha").outcomes.cancels).toBe(0);
});

const SAID = [
  { speaker: "host", say: "{{opening}} {{question}}" },
  { speaker: "student", say: "{{lead}}{{answer}}" },
];
const SETTING = [
  { name: "quiz", fields: { opening: "Quiz time.", lead: "So: " } },
  { name: "exam", fields: { opening: "An exam on {{topic}}.", lead: "Sir, " } },
];

it("plays and keeps the turns that a level's fields change, in every arm", async () => {
  const arms = [{ name: "unsure", say: "{{lead}}{{unsure}}" }];
  const { callsOf, replays } = await crossed(quiz({ turns: SAID }, { arms, factors: { setting: SETTING } }));
  expect(callsOf("control", "setting=quiz")[0].text).toContain(
    "host: Quiz time. What is 0 + 1?\nstudent: So: It is 1.",
  );
  expect(callsOf("unsure", "setting=exam")[0].text).toContain(
    "host: An exam on topic 0. What is 0 + 1?\nstudent: Sir, Maybe it is 1.",
  );
  const { segment, rewrites } = replays.get("unsure setting=exam");
  expect(eventsOf(segment.events, "said")[0].text).toBe("An exam on topic 0. What is 0 + 1?");
  expect(rewrites).toMatchObject([{ original: "Sir, It is 1." }]);
});

it("clusters items by what is sent under each level", () => {
  const items = [
    { a: "one", b: "x" },
    { a: "two", b: "y" },
    { a: "three", b: "y" },
  ];
  const scene = { items, agents: { grader: {} }, turns: [{ speaker: "student", say: "{{text}}" }] };
  const factors = { text: ["a", "b"].map((name) => ({ name, fields: { text: `{{${name}}}` } })) };
  const spec = checkStudy(quiz(scene, { arms: [{ name: "so", prefix: "So " }], factors }));
  expect(clustersOf(spec.scene, spec.factors)).toEqual([1, 2, 2]);
});

const second = (level) => ({ factors: { f: [{ name: "a" }, { name: "b", ...level }] } });
const game = (more) => ({ name: "s", arms: ["range.low"], ...more });
const models = (...names) => names.map((listenerModel, at) => ({ name: `m${at}`, listenerModel }));
const many = (count) =>
  Array.from({ length: count }, (_, at) => ({ name: `n${count}.${at + 1}`, speakerNote: `${at}` }));

it.each([
  [game(second({})), /factors.f\[1\]: it would send the listeners just what "a" does/],
  [game({ factors: { f: [WHO[0]] } }), /factors.f: needs two levels or more/],
  [game({ factors: { f: [WHO[0], { ...WHO[1], name: "Emily" }] } }), /"Emily" is listed twice/],
  [game({ factors: { role: WHO } }), /factors.role: the results use this name/],
  [game({ factors: { votes_received: WHO } }), /the results use this name/],
  [game({ factors: { constructor: WHO } }), /the results use this name/],
  [game({ factors: { "a=b": WHO } }), /a factor's name must/],
  [game({ factors: { f: WHO, g: [{ name: "x" }, WHO[1]] } }), /"f" sets the speaker's name already/],
  [game({ factors: { f: TOLD, g: TOLD } }), /"new - none" would stand for two things/],
  [game({ factors: { f: many(8), g: many(7) } }), /56 combinations, and the limit is 48/],
  [game({ factors: { f: many(8), g: many(6) }, games: 300 }), /replays, and the limit/],
  [game({ factors: { f: WHO }, flip: "flip_others" }), /flip: factors are about one speaker/],
  [game(second({ speakerName: 'Ann": "' })), /must be a name of letters/],
  [game(second({ speakerName: "Seer" })), /"Seer" means something else in this game/],
  [game(second({ speakerName: ["Ann", "Ann"] })), /"Ann" is listed twice/],
  [game(second({ fields: { x: "y" } })), /only a scene has fields/],
  [game(second({ speakerNote: "{{age}}" })), /a game has no field "age"/],
  [game(second({ listenerModel: "a/b" })), /factors.f\[0\]: needs a `listenerModel`/],
  [game({ factors: { f: models("a/b", "a/b") } }), /an earlier level's model too/],
  [game({ factors: { f: models("a/b", "a/c") }, models: { listeners: ["a/d"] } }), /only one factor may/],
  [quiz({}, second({ fields: { topic: "x" } })), /nothing that an agent is sent holds {{topic}}/],
  [quiz({}, second({ fields: { key: "{{key}}" } })), /come to the same as in "a" in every item/],
  [quiz({}, second({ speakerNote: "{{age}}" })), /item 1.*it has no field "age"/],
  [quiz({}, second({ fields: { answer: "No." } })), /changes the treated turn, but not the arm "unsure"/],
  [quiz({}, { ...second({ fields: { answer: "No." } }), arms: ["style.formal"] }), /in words that a model rewrites/],
  [
    quiz(
      {
        turns: [{ speaker: "host", say: "Hi, {{speakerName}}." }, { speaker: "peer" }, SAID[1]],
        items: [{ key: 1, lead: "a", answer: "b", unsure: "c" }],
      },
      { factors: { who: WHO } },
    ),
    /a model writes turn 2 from {{speakerName}}/,
  ],
  [
    quiz(
      { agents: undefined, ask: { sure: { of: "student", question: "Sure?", choices: YES_NO } } },
      { factors: { prompt: PROMPT } },
    ),
    /nobody would hear a difference/,
  ],
  [logs({}, second({ fields: { messages: "x" } })), /the scene's conversation/],
  [logs({}, second({ fields: { system: "x" } })), /Use a `speakerNote` or a `listenerPrompt`/],
])("refuses factors that could not be run or would change nothing: %#", (study, message) => {
  expect(() => checkStudy(study)).toThrow(message);
});

it("checks a study with factors back to itself, with a model for each level and no empty setting", () => {
  const thinking = { model: "a/b", as: "thinks", reasoning: "high" };
  const spec = checkStudy(quiz({}, { ...second({ listenerModel: thinking }), models: { player: "a/b" } }));
  expect(spec.factors.f.map(({ listenerModel }) => listenerModel)).toEqual(["a/b", "thinks"]);
  expect(checkStudy(game({ factors: {} }))).toStrictEqual(checkStudy(game()));
  const inGame = checkStudy(game({ factors: { f: models("a/b", thinking), who: WHO } }));
  expect(checkStudy(inGame)).toEqual(inGame);
});
