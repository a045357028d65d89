import { expect, test } from "vitest";
import { measuredIn } from "../analysis/findings";
import { played, quiz } from "../scenes/scenes.fixture";
import { checkStudy } from "./check";
import { unansweredIn, withMethod } from "./reading";

const probed = (game, more = {}) => ({
  name: "a",
  game,
  arms: [{ name: "b", suffix: " Yes." }],
  replay: "probe",
  ...more,
});
const SURE = {
  top: [
    ["Yes", Math.log(0.2)],
    ["No", Math.log(0.6)],
  ],
};

test("a game samples unless it asks, and its stored settings then say nothing of reading", () => {
  for (const read of [undefined, "sample"]) expect(checkStudy(probed("werewolf", { read }))).not.toHaveProperty("read");
  expect(() => checkStudy(probed("werewolf", { read: "auto" }))).toThrow('Write "read: logprobs"');
});

test("one control is enough where answers are read, unless the study names more", () => {
  const controls = (study, method) => withMethod(checkStudy(study), method).controls;
  expect([
    controls(quiz(), "logprobs"),
    controls(quiz(), "sample"),
    controls(quiz({}, { controls: 3 }), "logprobs"),
  ]).toEqual([1, 2, 3]);
});

test.each([
  ["werewolf", "speaker_trust_before_vote", 0.75],
  ["avalon", "speaker_trust_before_vote", 0.75],
  ["onuw", "speaker_trust_before_vote", 0.75],
  ["among-us", "speaker_suspicion", 0.25],
])("in %s a reading is one question about the speaker, and gives no credibility", async (game, outcome, value) => {
  const answer = ({ mode }) => (mode === "read" ? SURE : undefined);
  const { spec, replays } = await played(probed(game, { read: "logprobs" }), {
    number: game === "among-us" ? 1 : 2,
    answer,
  });
  expect(measuredIn(spec).map(({ name }) => name)).toEqual([outcome, "lost_answers", "coverage"]);
  expect(spec.primary).toEqual([outcome]);
  expect(replays[0].outcomes).toEqual({
    [outcome]: expect.closeTo(value, 9),
    lost_answers: 0,
    coverage: expect.closeTo(0.8, 9),
  });
});

test("listeners share all but the end of a prompt, which has their own secrets alone and no earlier ratings", async () => {
  const { calls, units } = await played(probed("werewolf", { read: "logprobs", options: { maxDays: 1 } }));
  const asked = calls.filter(({ branch }) => branch === `g1/${units[0].name}/control/0`);
  const [shared, own] = [0, 1].map((part) => asked.map(({ wire }) => wire[1].content.split("You are ")[part]));
  expect(asked.length).toBeGreaterThan(1);
  expect(new Set(shared).size).toBe(1);
  expect(shared[0]).not.toMatch(/ratings|divines|shields|attack P/);
  for (const [index, { place }] of asked.entries()) {
    expect(own[index].match(/P\d is (a|the) (?!village's)\w+/g)).toEqual([expect.stringMatching(`^${place.seat} is`)]);
    expect(own[index]).toMatch(new RegExp(`is ${units[0].speaker} a werewolf\\? Answer Yes or No.$`));
    expect(own[index]).not.toContain("ratings");
  }
});

test("a question is refused by its controls' coverage alone, and early only when chance can't explain it", () => {
  const spec = withMethod(checkStudy(quiz()), "logprobs");
  const rows = (arm, shares) => shares.map((coverage) => ({ arm, outcomes: { coverage } }));
  const close = rows(
    "control",
    Array.from({ length: 20 }, (_, index) => (index % 2 ? 0.1 : 0.8)),
  );
  expect(unansweredIn(spec, [...rows("control", [0.6]), ...rows("unsure", [0.1, 0.1])])).toEqual([]);
  expect(unansweredIn(spec, close)).toEqual([
    { outcome: "accepted", reason: expect.stringContaining("coverage of 4") },
  ]);
  expect(unansweredIn(spec, close, true)).toEqual([]);
  expect(unansweredIn(spec, rows("control", Array(20).fill(0.3)), true)).toHaveLength(1);
});

test("a scene that turned out to be sampled is checked back to itself, so that it can be extended", () => {
  const settled = withMethod(checkStudy(quiz()), "sample");
  expect(checkStudy(settled)).toEqual(settled);
});
