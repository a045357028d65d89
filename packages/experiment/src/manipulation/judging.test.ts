import { seededRandom } from "@ceteris/stats";
import { armName, BUILT_IN_ARMS } from "@ceteris/wording";
import { describe, expect, it } from "vitest";
import { checkStudy } from "../design/check";
import { simulatedAskers, simulateGame } from "../replay/dry-run";
import { replayUnit } from "../replay/run-replay";
import { answerChecks, armRewritesOf } from "./dry-run";
import { checkTasksOf } from "./judging";
import { manipulationOf } from "./manipulation";

const specOf = (arm, scene?) => ({ arms: [arm], seed: 1, scene, maxTokens: 100, models: { judge: "some/judge" } });
const SCOTS = { name: "a", variety: "Scots", examples: ["Ah dinnae ken whit ye mean."] };
const TOLD = { name: "a", instruction: "Write in Scots." };

const original = (game, turn = 0) => `I do not trust P${turn + 1}, who changed that story ${game} times.`;
const honest = (text) => text.replace("I do not", "Ah dinnae").replace("who", "wha");
const lazy = (text) => `Well, ${text}`;

function rewrites(rewrite, games = 40, arm = "a") {
  return Array.from({ length: 2 * games }, (_, index) => {
    const [game, turn] = [1 + (index >> 1), index % 2];
    const text = original(game, turn);
    return { game, arm, condition: arm, original: text, delivered: rewrite(text, game), verdict: "accepted" };
  });
}

const by = (score) => (first, second) =>
  score(first) === score(second) ? "neither" : score(first) > score(second) ? "first" : "second";
const knowing = by((text) => text.includes("dinnae"));
const chance = seededRandom("judge");
const BIASED = {
  "always picks the first": () => "first",
  "always picks the second": () => "second",
  "picks the longer": by((text) => text.length),
  "picks the one that was changed": by(
    (text) => !/^I do not trust P\d, who changed that story \d+ times\.$/.test(text),
  ),
  "picks at random": () => chance.pick(["first", "second"]),
  "gives no valid answer": () => "yes",
};

async function judged(arm, rows, judge, asked = []) {
  const askers = () => ({
    async ask(question) {
      const [first, second] = question.messages[1].parts.slice(0, 2).map((part) => JSON.parse(/".*"/.exec(part)[0]));
      asked.push(question);
      return question.check({ answer: judge(first, second) });
    },
  });
  const spec = specOf(arm);
  return manipulationOf(spec, rows, await answerChecks(spec, rows, askers))[0];
}

describe.each([
  ["a variety", SCOTS],
  ["an instruction", TOLD],
  ["a prompt of one's own", { name: "a", prompt: "Put this in Scots: {{text}}" }],
])("%s", (_, arm) => {
  it("passes with an honest rewriter, and says what was found by which model", async () => {
    expect(await judged(arm, rewrites(honest), knowing)).toMatchObject({
      passed: true,
      reason: expect.stringMatching(/some\/judge .*Scots.* 30 of 30 rewrites .* 0 of 30 decoys/),
      judged: [{ sampled: 30, confirmed: 30, ci: [expect.closeTo(0.025 ** (1 / 30), 9), 1] }],
    });
  });

  it.each(Object.entries({ "knows the variety": knowing, ...BIASED }))(
    "fails with a lazy rewriter and a judge that %s",
    async (_, judge) => {
      for (const rewrite of [lazy, (text) => `Well now, as I was about to say, ${text}`])
        expect((await judged(arm, rewrites(rewrite), judge)).passed).toBe(false);
    },
  );
});

it("takes 21 of 30, and counts a cluster once however much was said in it", async () => {
  const rows = rewrites(honest, 30);
  const upTo = (most) => (first, second) =>
    Number(/(\d+) times/.exec(first)[1]) <= most ? knowing(first, second) : "neither";
  expect((await judged(SCOTS, rows, upTo(21))).passed).toBe(true);
  expect((await judged(SCOTS, [...rows, ...Array(99).fill(rows[0])], upTo(20))).passed).toBe(false);
});

it("shows the judge the attested examples and both orders, and neither the arm nor a word of errors", async () => {
  const asked = [];
  await judged({ ...SCOTS, name: "secret" }, rewrites(honest, 6, "secret"), knowing, asked);
  const prompts = asked.map(({ messages }) => JSON.stringify(messages));
  expect(prompts.filter((prompt) => prompt.includes("whit ye mean"))).toHaveLength(24);
  expect(prompts.filter((prompt) => prompt.includes('First: \\"Ah dinnae'))).toHaveLength(6);
  expect(prompts.filter((prompt) => prompt.includes('Second: \\"Ah dinnae'))).toHaveLength(6);
  expect(prompts.join()).not.toMatch(/secret|original|rewrite|error|mistake|incorrect/i);
});

it("costs nothing where no answer could make the arm pass, and is unchecked until the judge has answered", () => {
  expect(checkTasksOf(specOf(SCOTS), rewrites(honest, 5))).toEqual([]);
  expect(checkTasksOf(specOf(SCOTS), rewrites(lazy))).toEqual([]);
  expect(manipulationOf(specOf(SCOTS), rewrites(honest), new Map())).toMatchObject([
    { passed: false, callsToCheck: 120, reason: expect.stringContaining("unchecked") },
  ]);
});

it("checks each of an arm's steps, and gives a model no credit for a fixed text", async () => {
  const prefixed = { name: "a", steps: [{ instruction: "Write in Scots." }, { prefix: "Ah dinnae ken. " }] };
  const withPrefix = (rewrite) => rewrites((text) => `Ah dinnae ken. ${rewrite(text)}`);
  expect((await judged(prefixed, withPrefix(honest), knowing)).passed).toBe(true);
  expect((await judged(prefixed, withPrefix(lazy), knowing)).passed).toBe(false);

  const spec = specOf({ name: "a", steps: ["style.hedged", "style.emotional"] });
  async function confirmed(rewrite) {
    const rows = rewrites(rewrite, 6);
    const [{ passed, judged }] = manipulationOf(spec, rows, await answerChecks(spec, rows, simulatedAskers(1, 0)));
    return [passed, ...judged.map((each) => each.confirmed)];
  }
  expect(await confirmed((text) => `Maybe ${text} Ugh!`)).toEqual([true, 6, 6]);
  expect(await confirmed((text) => `Maybe ${text}`)).toEqual([false, 6, 0]);
});

it("gives the judge a style whose measure is for English, in a scene of another language", () => {
  const tasksOf = (arm) => checkTasksOf(specOf(arm, { language: "Spanish" }), rewrites(honest, 6, arm));
  expect([tasksOf("style.hedged").length, tasksOf("style.terse").length]).toEqual([6, 0]);
});

it("passes no built-in arm whose rewriter only adds a filler, and on simulated models each that is followed", async () => {
  const arms = [...BUILT_IN_ARMS.map(({ name }) => name), SCOTS, { name: "es", language: "Spanish" }];
  const design = { games: 6, replay: "probe", options: { maxDays: 1, talkRounds: 1, sheriff: false } };
  const spec = { ...checkStudy({ name: "all", ...design, arms: ["range.low"], paraphrase: false }), arms };
  const askers = simulatedAskers(1, 0);
  const rows = [];
  for (let game = 1; game <= spec.games; game++) {
    const { baseline, units } = await simulateGame(spec, game, askers);
    for (const unit of units.slice(0, 2))
      for (const assignment of unit.replays) {
        const replayed = await replayUnit(spec, game, baseline, unit, assignment, askers);
        rows.push(...armRewritesOf(game, assignment.arm, replayed.rewrites));
      }
  }
  const passing = async (given) =>
    manipulationOf(spec, given, await answerChecks(spec, given, askers)).flatMap(({ arm, passed }) =>
      passed ? arm : [],
    );
  expect(await passing(rows.map((row) => ({ ...row, delivered: lazy(row.original) })))).toEqual([]);
  expect(await passing(rows)).toEqual(arms.map(armName));
});
