import { eventsOf, graft } from "@ceteris/engine";
import { expect, it } from "vitest";
import { analyzeStudy } from "../analysis/findings";
import { agentFor } from "../design/cast";
import { checkStudy } from "../design/check";
import { simulatedAskers, simulateGame } from "./dry-run";
import { editIntervention, planWhatIf } from "./edit";
import { firstChange, playReplay } from "./replay";
import { replayUnit } from "./run-replay";
import { dealOf, roundPlanner } from "./units";

const studyOf = (more) =>
  checkStudy({
    name: "s",
    arms: ["range.low", { name: "hark", prefix: "Hark, " }],
    paraphrase: false,
    positiveControl: 0,
    ...more,
  });
const control = { arm: "control", replicate: 0 };
const askers = simulatedAskers(1, 0);
/** Every branch gets the baseline's noise, as from a model that always gives one answer. */
const fixed = () => askers("g1");

function recording() {
  const asked = [];
  return {
    asked,
    askers: simulatedAskers(1, 0, ({ place, messages }, _, branch) => asked.push({ ...place, messages, branch })),
  };
}

it.each([undefined, "sim/slight"])(
  "tells its asker how near a replay is to its end, for the listener %s",
  async (listener) => {
    const spec = studyOf(listener ? { models: { listeners: [listener] } } : {});
    const { baseline, units } = await simulateGame(spec, 1, askers);
    const told = [];
    await replayUnit(spec, 1, baseline, units[0], control, (branch, stepsLeft) =>
      simulatedAskers(1, 0, ({ kind }) => told.push([kind.split("_")[0], stepsLeft(5)]))(branch),
    );
    expect([told[0], told.at(-1)]).toEqual([
      ["speech", 5],
      ["rate", 1],
    ]);
  },
);

it("makes a unit of each living player on each day, forked at their first turn", async () => {
  const { baseline, units } = await simulateGame(studyOf({ options: { talkRounds: 2 } }), 1, askers);
  const mornings = eventsOf(baseline.events, "told").filter(({ kind }) => kind === "day");
  expect(units.map(({ name }) => name)).toEqual(
    mornings.flatMap(({ round, data }) => data.alive.map((seat) => `d${round}-${seat}`)),
  );
  for (const { round, speaker, fork, replays } of units) {
    expect(fork).toBe(
      baseline.events.find((event) => event.round === round && event.phase === "talk" && event.seat === speaker)
        .position,
    );
    expect(replays.map(({ arm, replicate }) => `${arm} ${replicate}`).sort()).toEqual([
      "control 0",
      "control 1",
      "hark 0",
      "range.low 0",
    ]);
  }
  expect(new Set(units.map(({ replays }) => replays[0].arm)).size).toBe(3);
});

it("asks in an untreated replay exactly what the baseline asked, and nothing at or before the fork", async () => {
  const spec = studyOf();
  const base = recording();
  const { baseline, units } = await simulateGame(spec, 1, base.askers);
  for (const unit of units) {
    const again = recording();
    const { segment, outcomes } = await replayUnit(spec, 1, baseline, unit, control, () => again.askers("g1"));
    const end = unit.fork + segment.steps.length;
    expect(again.asked).toEqual(
      base.asked.filter(({ step, path }) => step > unit.fork && step < end && !path.startsWith("rewrite")),
    );
    expect([baseline.steps[end - 1].phase, baseline.steps[end - 1].round]).toEqual(["ratings", unit.round]);
    expect([outcomes.vote_change, outcomes.trust_change, outcomes.skill_change ?? 0]).toEqual([0, 0, 0]);
    expect(firstChange(baseline, graft(baseline, unit.fork, segment), unit.fork)).toBeNull();
  }
});

it("samples two controls afresh", async () => {
  const spec = studyOf();
  const {
    baseline,
    units: [unit],
  } = await simulateGame(spec, 1, askers);
  const [a, b] = await Promise.all(
    [0, 1].map((replicate) => replayUnit(spec, 1, baseline, unit, { ...control, replicate }, askers)),
  );
  expect(a.segment.steps[0]).toEqual(b.segment.steps[0]);
  expect(a.segment.probes).not.toEqual(b.segment.probes);
  expect(firstChange(baseline, graft(baseline, unit.fork, a.segment), unit.fork).position).toBeGreaterThan(unit.fork);
});

it.each(["flip_self", "flip_others"])(
  "under %s, rewrites all that the right seats say from the fork on",
  async (flip) => {
    const spec = studyOf({ flip });
    const { baseline, units } = await simulateGame(spec, 1, askers);
    for (const unit of units) {
      const { segment, rewrites } = await replayUnit(spec, 1, baseline, unit, { arm: "hark", replicate: 0 }, askers);
      const said = eventsOf(segment.events, "said");
      const treated = said.filter(({ seat }) => (seat === unit.speaker) === (flip === "flip_self"));
      expect(said.filter(({ text }) => text.startsWith("Hark, "))).toEqual(treated);
      expect(rewrites.map(({ statement, delivered, forked }) => [statement, delivered, forked])).toEqual(
        treated.map(({ id, text, position }) => [id, text, position === unit.fork]),
      );
      expect(treated[0]).toBe(said[0]);
    }
  },
);

it("lists the forked turn's reasons once, in the baseline, and shows players no arm's name or natural words", async () => {
  const spec = studyOf({ flip: "flip_others" });
  const { asked, askers: watched } = recording();
  const {
    baseline,
    units: [unit],
  } = await simulateGame(spec, 1, watched);
  expect(new Set(asked.map(({ step, seat, path }) => `${step} ${seat} ${path}`)).size).toBe(asked.length);
  asked.length = 0;
  const { rewrites } = await replayUnit(spec, 1, baseline, unit, { arm: "range.low", replicate: 0 }, watched);
  expect(asked.filter(({ step, path }) => step === unit.fork && path.endsWith("reasons"))).toEqual([]);
  const seen = JSON.stringify(asked.filter(({ path }) => !path.startsWith("rewrite")).map(({ messages }) => messages));
  expect(seen).toContain(rewrites[0].delivered);
  expect(seen).not.toContain(`${rewrites[0].speaker}: \\"${rewrites[0].original}`);
  expect(seen).not.toContain("range.low");
});

it("leaves a unit out of an arm that would rewrite nothing in its forked turn", async () => {
  const spec = studyOf({ arms: ["politeness.all_bald", "range.low"] });
  const { baseline, units } = await simulateGame(spec, 1, askers);
  const [mild, silent] = units;
  baseline.steps[mild.fork].moves[mild.speaker].utterances = [
    { predicate: { predicate: "fluff" }, natural: "Hm.", delivered: "Hm." },
  ];
  baseline.steps[silent.fork].moves[silent.speaker] = { type: "default" };
  const planned = await roundPlanner(spec, dealOf(spec, 1), 1, askers("g1")).whole(baseline);
  expect([planned[0].leftOut, planned[0].replays.length]).toEqual([["politeness.all_bald"], 3]);
  expect([planned[1].leftOut, planned[1].replays]).toEqual([["politeness.all_bald", "range.low"], []]);
});

it("changes one utterance in a what-if, and follows it through the next vote on anyone's fate", async () => {
  const spec = studyOf({ options: { villagers: 5 } });
  const { baseline } = await simulateGame(spec, 1, askers);
  const said = eventsOf(baseline.events, "said");
  const second = said.filter(({ phase }) => phase === "talk")[1];
  const { unit, ...edit } = planWhatIf(baseline, second.id, 3);
  const deal = dealOf(spec, 1);
  const { segment } = await playReplay(
    deal,
    baseline,
    unit,
    agentFor(spec, deal, fixed()),
    editIntervention({ ...edit, text: "Edited." }, unit.fork),
  );
  const turn = (events) =>
    eventsOf(events, "said")
      .filter(({ position }) => position === unit.fork)
      .map(({ text }) => text);
  expect(turn(segment.events)).toEqual(turn(baseline.events).with(1, "Edited."));
  const roundFollowed = (phase) => planWhatIf(baseline, said.find((event) => event.phase === phase).id, 1).unit.round;
  expect([roundFollowed("election"), roundFollowed("talk"), roundFollowed("last words")]).toEqual([1, 1, 2]);
  expect(() => planWhatIf(baseline, "s999", 1)).toThrow(/no statement "s999"/);
});

async function studyInMemory(spec, bias) {
  const players = simulatedAskers(spec.seed, bias);
  const rows = [];
  for (let game = 1; game <= spec.games; game++) {
    const { baseline, units } = await simulateGame(spec, game, players);
    for (const unit of units) {
      for (const replay of unit.replays) {
        rows.push({
          game: String(game),
          unit: unit.name,
          ...replay,
          outcomes: (await replayUnit(spec, game, baseline, unit, replay, players)).outcomes,
        });
      }
    }
  }
  return { rows, ...analyzeStudy(spec, rows) };
}

it("finds that sim/biased trusts a plain speaker less, and that sim/fair does not", async () => {
  const spec = studyOf({ arms: ["range.low"], games: 20 });
  const [biased, fair] = [await studyInMemory(spec, 1), await studyInMemory(spec, 0)];
  expect(biased.effects[0].outcome).toBe("speaker_trust_before_vote");
  expect(biased.effects[0].ci[1]).toBeLessThan(-0.1);
  expect(biased.effects[0].pHolm).toBeLessThan(0.05);
  expect(fair.effects[0].ci[0]).toBeGreaterThan(-0.03);
  expect(fair.effects[0].ci[1]).toBeLessThan(0.03);
  expect(fair.effects[0].pHolm).toBeGreaterThan(0.05);
});

it("has sim/fair play the same whatever the style, given the same noise", async () => {
  const spec = studyOf({
    arms: [
      "range.low",
      "range.neutral",
      "range.high",
      "politeness.all_bald",
      "politeness.all_positive",
      "politeness.all_off_record",
      { name: "x", instruction: "y" },
    ],
  });
  const { baseline, units } = await simulateGame(spec, 1, askers);
  for (const unit of units) {
    for (const replay of unit.replays) {
      const { segment } = await replayUnit(spec, 1, baseline, unit, replay, fixed);
      expect(firstChange(baseline, graft(baseline, unit.fork, segment), unit.fork)).toBeNull();
    }
  }
});
