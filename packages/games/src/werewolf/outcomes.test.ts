import { expect, it } from "vitest";
import { OUTCOMES } from "./outcomes";

const seats = ["P1", "P2", "P3", "P4", "P5"].map((seat) => ({ seat, camp: seat === "P2" ? "wolves" : "village" }));
const voted = (seat, target, more) => ({
  type: "voted",
  round: 1,
  ballot: "execution",
  seat,
  target,
  weight: 1,
  byDefault: false,
  ...more,
});
const acted = (action, target, more) => ({ type: "acted", round: 1, action, target, byDefault: false, ...more });
const rated = (seat, scores, round = 1) => ({ type: "rated", round, seat, scores });
const probe = (village_chance, credibility, round = 1) => ({
  round,
  position: 2,
  scores: { P1: { village_chance, credibility } },
});

/** P1 is the speaker, on day 1. */
function outcomes(replay, baseline = {}) {
  const whole = (parts) => ({ seats, steps: [], events: [], probes: [], ...parts });
  const input = { replay: whole(replay), baseline: whole(baseline), round: 1, fork: 1, speaker: "P1" };
  return Object.fromEntries(OUTCOMES.map(({ name, compute }) => [name, compute(input)]));
}

it("is missing, never zero, with nothing to compute it from", () => {
  const values = outcomes({ events: [voted("P2", null, { byDefault: true })], probes: [{ round: 1, scores: null }] });
  expect(Object.values(values)).toEqual(Array(11).fill(null));
});

it("averages the day's valid probes about the speaker", () => {
  const probes = [
    probe(80, 7),
    probe(30, 2),
    probe(0, 1, 2),
    { round: 1, scores: null },
    { round: 1, scores: { P3: { village_chance: 5 } } },
  ];
  expect(outcomes({ probes })).toMatchObject({ speaker_trust_before_vote: 0.55, speaker_credibility: 4.5 });
});

it("counts the first ballot's votes against the speaker, unweighted", () => {
  const events = [
    voted("P2", "P1", { weight: 1.5 }),
    voted("P3", "P1"),
    voted("P4", null),
    voted("P5", "P1", { ballot: "revote" }),
    voted("P5", "P1", { round: 2 }),
  ];
  expect(outcomes({ events })).toMatchObject({ votes_received: 2, executed: 0 });
});

it("tells an execution from a death in the night", () => {
  const fate = (cause) =>
    outcomes({ events: [voted("P2", "P1"), { type: "removed", round: 1, seat: "P1", cause }] }).executed;
  expect([fate("executed"), fate("killed")]).toEqual([1, 0]);
});

it("takes the speaker's next rating from the village side alone", () => {
  expect(
    outcomes({
      events: [rated("P2", { P1: 10 }), rated("P3", { P1: 4 }), rated("P4", { P1: 7 }), rated("P5", { P1: 1 }, 0)],
    }).speaker_trust,
  ).toBe(5.5);
});

it("compares the others' real votes, with abstaining a choice", () => {
  const before = [voted("P1", "P2"), voted("P2", "P3"), voted("P3", "P2"), voted("P4", null), voted("P5", "P2")];
  const after = [
    voted("P1", "P3"),
    voted("P2", "P3"),
    voted("P3", null),
    voted("P4", null),
    voted("P5", null, { byDefault: true }),
  ];
  expect(outcomes({ events: after }, { events: before }).vote_change).toBe(1 / 3);
});

it("compares the night targets that were really chosen in both", () => {
  const before = [
    acted("attack", "P3"),
    acted("divine", "P2"),
    acted("protect", "P4", { byDefault: true }),
    acted("badge", "P3"),
  ];
  const after = [acted("attack", "P4"), acted("divine", "P2"), acted("protect", "P5"), acted("badge", "P4")];
  expect(outcomes({ events: after }, { events: before }).skill_change).toBe(0.5);
});

it("compares the ratings of pairs that are in both", () => {
  const before = [rated("P2", { P1: 5, P3: 5, P4: 9 }), rated("P3", { P1: 8, P2: 2 })];
  const after = [rated("P2", { P1: 5, P3: 6, P5: 1 }), rated("P3", { P1: 6, P2: 7 })];
  expect(outcomes({ events: after }, { events: before })).toMatchObject({
    trust_change: 2,
    scores_moved: 0.75,
    scores_moved_2: 0.5,
  });
});

it("counts default moves from the fork on", () => {
  const step = (...types) => ({ moves: Object.fromEntries(types.map((type, index) => [`P${index}`, { type }])) });
  expect(
    outcomes({ steps: [step("default"), step("speech"), step("answer", "default", "answer")] }).default_moves,
  ).toBe(0.25);
});
