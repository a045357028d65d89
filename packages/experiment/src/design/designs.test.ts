import { eventsOf, graft, retold } from "@ceteris/engine";
import { expect, it } from "vitest";
import { estimateStudy } from "../estimate/estimate";
import { simulatedAskers, simulateGame } from "../replay/dry-run";
import { replayConditions, replayUnit } from "../replay/run-replay";
import { checkBaseline } from "./baseline";
import { checkStudy } from "./check";
import { conditionsOf } from "./factors";

const HARK = { name: "hark", prefix: "Hark, " };
const studyOf = (more) => checkStudy({ name: "s", seed: 2, arms: ["range.low", HARK], ...more });
const hark = { arm: "hark", replicate: 0 };
const control = { arm: "control", replicate: 0 };

function recording() {
  const asked = [];
  const watch = ({ place, model, messages }, _, branch) =>
    asked.push({ ...place, model, branch, prompt: messages.flatMap(({ parts }) => parts).join("\n") });
  return { asked, askers: simulatedAskers(1, 0, watch) };
}

const { baseline, units } = await simulateGame(studyOf(), 1, simulatedAskers(1, 0));
const late = units.find(({ round }) => round === 2);

async function replay(more, assignment, unit = late) {
  const { asked, askers } = recording();
  return { asked, ...(await replayUnit(studyOf(more), 1, baseline, unit, assignment, askers)) };
}

it("in a probe-only replay asks each other village player once, right after the forked turn, and plays nothing", async () => {
  const [unit] = units;
  const { asked, segment, outcomes } = await replay({ replay: "probe" }, hark, unit);
  const listeners = units.filter(
    ({ round, camp, speaker }) => round === 1 && camp === "village" && speaker !== unit.speaker,
  );
  expect(asked.map(({ seat, step, path }) => [seat, step, path])).toEqual(
    listeners.map(({ speaker }) => [speaker, unit.fork + 1, "probe/trust_probe"]),
  );
  expect(asked.filter(({ prompt }) => !prompt.includes(`${unit.speaker}: "Hark, `))).toEqual([]);
  expect(segment.steps).toHaveLength(1);
  expect(outcomes).toEqual({
    lost_answers: 0,
    speaker_trust_before_vote: expect.any(Number),
    speaker_credibility: expect.any(Number),
  });
});

it("as a trait rewrites all of the speaker's earlier words, and changes nothing else before the fork", async () => {
  const [sudden, trait] = [await replay({}, hark), await replay({ trait: true }, hark)];
  const earlier = eventsOf(baseline.events, "said").filter(
    ({ position, seat }) => position < late.fork && seat === late.speaker,
  );
  expect(earlier.length).toBeGreaterThan(0);
  expect(trait.rewrites.slice(0, earlier.length)).toMatchObject(
    earlier.map(({ id, text }) => ({ statement: id, delivered: `Hark, ${text}`, forked: false })),
  );
  const withoutMarks = (prompt) =>
    earlier.reduce((text, { id, seat }) => text.replace(`[${id}] ${seat}: "Hark, `, `[${id}] ${seat}: "`), prompt);
  expect(trait.asked[0].prompt).not.toBe(sudden.asked[0].prompt);
  expect(withoutMarks(trait.asked[0].prompt)).toBe(sudden.asked[0].prompt);
  const whole = graft(
    retold(baseline, new Map(trait.rewrites.map((each) => [each.statement, each.delivered]))),
    late.fork,
    trait.segment,
  );
  expect(whole.steps[earlier[0].position].moves[late.speaker].utterances[0]).toMatchObject({
    natural: earlier[0].text,
    delivered: `Hark, ${earlier[0].text}`,
  });
  expect((await replay({ trait: true }, control)).asked).toEqual((await replay({}, control)).asked);
});

it("lets every listener model hear the very same rewrites, paid for once, from one rewriter and judge", async () => {
  const listeners = ["a/one", "b/two", "c/three"];
  const spec = studyOf({
    trait: true,
    models: { player: "p/player", rewriter: "r/rewriter", judge: "j/judge", listeners },
  });
  const { asked, askers } = recording();
  const assignment = { arm: "range.low", replicate: 0 };
  const replays = await Promise.all(replayConditions(spec, 1, baseline, late, assignment, conditionsOf(spec), askers));
  const shared = replays.map(({ rewrites }) => rewrites.slice(0, rewrites.findLastIndex(({ forked }) => forked) + 1));
  expect(shared[0].length).toBeGreaterThan(1);
  expect(shared).toEqual([shared[0], shared[0], shared[0]]);
  expect(new Set(asked.map(({ branch, step, seat, path }) => `${branch} ${step} ${seat} ${path}`)).size).toBe(
    asked.length,
  );
  for (const { branch, step, seat, path, model } of asked) {
    const listener = listeners.find((each) => branch.endsWith(each));
    expect(listener === undefined).toBe(step <= late.fork);
    if (path.startsWith("rewrite/")) expect(model).toBe(/judge$|reasons$/.test(path) ? "j/judge" : "r/rewriter");
    else expect(model).toBe(seat === late.speaker ? "p/player" : listener);
  }
});

it("gives a seat its own model, then its role's, then the player", async () => {
  const wolves = baseline.seats.filter(({ role }) => role === "werewolf").map(({ seat }) => seat);
  const { asked, askers } = recording();
  await simulateGame(
    studyOf({ arms: [HARK], models: { player: "p/p", roles: { werewolf: "w/w" }, seats: { [wolves[0]]: "s/s" } } }),
    1,
    askers,
  );
  for (const { seat, model } of asked) expect(model).toBe({ [wolves[0]]: "s/s", [wolves[1]]: "w/w" }[seat] ?? "p/p");
  expect(new Set(asked.map(({ model }) => model)).size).toBe(3);
});

it("has a share of each round's speakers confess, once, at the end of the forked turn", async () => {
  const sampled = (await simulateGame(studyOf({ positiveControl: 0.3 }), 1, simulatedAskers(1, 0))).units;
  const confessing = sampled.filter(({ replays }) => replays.some(({ arm }) => arm === "positive_control"));
  for (const { round } of units) {
    const inRound = (each) => each.round === round;
    expect(confessing.filter(inRound)).toHaveLength(Math.max(1, Math.round(0.3 * units.filter(inRound).length)));
  }
  const { rewrites } = await replay({ positiveControl: 0.3, trait: true }, { arm: "positive_control", replicate: 0 });
  expect(rewrites).toMatchObject([
    {
      forked: true,
      verdict: "ungated",
      delivered: expect.stringMatching(/.+ I have a confession: I am a werewolf\.$/),
    },
  ]);
});

it("estimates fewer calls for probes and for borrowed games, and more for more listeners", async () => {
  const callsOf = async (more) =>
    (await estimateStudy(studyOf({ games: 2, arms: [HARK], replay: "probe", ...more }))).calls;
  const [probe, borrowed] = [await callsOf({}), await callsOf({ baseline: "other" })];
  expect(borrowed).toBeLessThan(probe);
  expect(await callsOf({ baseline: "other", replay: "full" })).toBeGreaterThan(4 * borrowed);
  expect(
    Math.abs((await callsOf({ baseline: "other", models: { listeners: ["sim/fair", "sim/biased"] } })) - 2 * borrowed),
  ).toBeLessThan(2);
});

it.each([
  [
    { replay: "probe", primary: ["votes_received"] },
    'primary: a probe-only replay plays nothing, so it has no "votes_received"',
  ],
  [{ replay: "probe", game: "sotopia" }, "replay: Sotopia has no hidden roles"],
  [{ replay: "probe", flip: "flip_others" }, "flip: a probe-only replay has one turn"],
  [{ models: { listeners: ["a/b", "a/b"] } }, "models.listeners[1]: is listed twice"],
  [{ models: { roles: { wolf: "a/b" } } }, "models.roles.wolf: the table has no such role"],
  [{ margins: { executed: 5 } }, "margins.executed: shares are fractions"],
  [{ margins: { vote_change: 0.1 } }, "margins.vote_change: this outcome gets no verdict"],
  [{ looks: [60, 30] }, "looks: must be numbers of games in rising order"],
  [{ looks: [20, 60] }, "games: must be one of the planned looks: 20, 60"],
  [{ arms: ["positive_control"] }, 'write "positiveControl: 0.25"'],
  [{ outcomes: ["mentions"] }, 'outcomes[0]: no plugin that is loaded has the outcome "mentions"'],
  [{ arms: [{ name: "a", plugin: "./mine.mjs" }] }, "Load the file with --plugin"],
  [{ options: { preset: "nine-seats" } }, 'Did you mean "nine-seat"?'],
  [
    { looks: [30, 31, 32, 33, 34, 35, 36, 37, 38], models: { listeners: [..."abcdefgh"] } },
    "with 64 primary tests, none could ever pass",
  ],
])("refuses %j", (more, message) => {
  expect(() => studyOf(more)).toThrow(message);
});

it.each([
  [{ games: 31 }, "has only 30 games"],
  [{ seed: 3 }, "was played with seed 2"],
  [{ models: { player: "sim/biased" } }, 'was played with models.player "sim/fair"'],
])("borrows only games that were played as its own would be: %j", (more, message) => {
  expect(() => checkBaseline(studyOf({ name: "t", baseline: "s", ...more }), studyOf())).toThrow(message);
});
