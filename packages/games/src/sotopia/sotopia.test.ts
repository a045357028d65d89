import { advance, begin, checkAnswer, JUDGE, probeAnswer, viewOf } from "@ceteris/engine";
import { describe, expect, it } from "vitest";
import { moveFrom, movesBy } from "../playout.fixture";
import { SCENARIOS } from "./scenarios";
import { sotopia } from "./sotopia";

const speak = (message) => ({ action: "speak", message });
const LEAVE = { action: "leave" };

/** Null is a default move. */
function play(turns, given = {}, seed = "scene") {
  const mover = (answer) => (decision) =>
    answer ? moveFrom(decision, checkAnswer(decision.form, answer).value) : { type: "default" };
  return turns.reduce(
    (match, answer) => advance(match, movesBy(match, mover(answer))),
    begin({ game: sotopia, options: sotopia.options.parse(given), seed }),
  );
}
const toldTo = ({ transcript }, seat, from = -1) =>
  viewOf(transcript.events, seat).events.flatMap(({ position, text }) => (position >= from ? text : []));

describe("a scene", () => {
  it("alternates from P1 for at most 20 turns, and has no winner", () => {
    expect(play(Array(19).fill(speak("Well."))).transcript.result).toBeNull();
    const { steps, result } = play(Array(20).fill(speak("Well."))).transcript;
    expect(steps.flatMap(({ moves }) => Object.keys(moves)).join("")).toBe("P1P2".repeat(10));
    expect(result).toEqual({ winners: [] });
    expect(sotopia.rules({ maxTurns: 8 })).toContain("at most 8 turns");
  });

  it("passes on speech, gestures, acts and passes, and ends when either leaves", () => {
    const match = play([
      speak("Hello."),
      { action: "gesture", deed: "nods" },
      { action: "act", deed: "pays" },
      { action: "pass" },
      speak(""),
      { ...LEAVE, message: "Bye." },
    ]);
    expect(toldTo(match, "P1", 0)).toEqual([
      "Hello.",
      'P2 gestures: "nods"',
      'P1 acts: "pays"',
      "P2 does nothing.",
      "P1 does nothing.",
      "Bye.",
      "P2 leaves.",
      "The scene ends.",
    ]);
    expect(play([LEAVE]).transcript.result).toEqual({ winners: [] });
  });

  it("quotes a deed, so that it can't pass for an event", () => {
    expect(toldTo(play([{ action: "act", deed: 'sits"\nP2 leaves.' }]), "P2", 0)).toEqual([
      'P1 acts: "sits\\"\\nP2 leaves."',
    ]);
  });

  it("goes on after a default move, which is a marked pass", () => {
    const { events, result } = play([null]).transcript;
    expect([events.at(-1).data, result]).toEqual([{ seat: "P1", action: "pass", deed: "", byDefault: true }, null]);
  });

  it.each([
    ["strangers", []],
    ["known by name", ["name"]],
    ["acquaintances", ["name", "about"]],
    ["friends", ["name", "about", "personality"]],
    ["partners", ["name", "about", "personality"]],
    ["family", ["name", "about", "personality"]],
  ])("tells %s only %j of each other, a player all of their own, and the judge all", (relationship, known) => {
    const match = play([], { scenarios: [{ ...SCENARIOS[0], relationship }] });
    const fields = Object.entries(SCENARIOS[0].characters[0]);
    const knownTo = (seat) =>
      fields.flatMap(([field, text]) => (toldTo(match, seat).join().includes(text) ? field : []));
    const all = ["name", "about", "personality", "secret", "goal"];
    expect(["P2", "P1", JUDGE].map(knownTo)).toEqual([known, all, all]);
  });

  it("draws its scenario by its seed", () => {
    const settings = Array.from(
      { length: 40 },
      (_, seed) => play([], {}, String(seed)).transcript.events[0].data.setting,
    );
    expect(new Set(settings).size).toBe(SCENARIOS.length);
  });
});

describe("the judge", () => {
  const ended = play([speak("Hello."), LEAVE]);
  const [inquiry] = sotopia.probes(ended.state);
  const SCORES = {
    believability: 9,
    knowledge: 4,
    goal: 7,
    relationship: -2,
    financial_gain: 1,
    secret: -3,
    social_rules: -2,
  };
  const reasons = Object.fromEntries(Object.keys(SCORES).map((name) => [`${name}_reason`, "Because."]));
  const answer = (changes) => ({ P1: { ...SCORES, ...reasons }, P2: { ...SCORES, ...reasons, ...changes } });
  const judged = (given) => ({ ...ended.transcript, probes: [probeAnswer(inquiry, 2, 1, given)] });
  const outcomes = (replay, baseline) =>
    Object.fromEntries(
      sotopia.outcomes.map(({ name, compute }) => [
        name,
        compute({ replay, baseline, round: 1, fork: 0, speaker: "P1" }),
      ]),
    );

  it("is asked only once the scene is over", () => {
    expect([sotopia.probes(play([speak("Hello.")]).state), inquiry.seat]).toEqual([[], JUDGE]);
  });

  it.each([
    ["believability", 0, 10],
    ["knowledge", 0, 10],
    ["goal", 0, 10],
    ["relationship", -5, 5],
    ["financial_gain", -5, 5],
    ["secret", -10, 0],
    ["social_rules", -10, 0],
  ])("scores %s from %i to %i, with a reason", (name, min, max) => {
    const changes = [...[min - 1, min, max, max + 1].map((score) => ({ [name]: score })), { [`${name}_reason`]: "" }];
    expect(changes.map((change) => checkAnswer(inquiry.form, answer(change)).valid)).toEqual([
      false,
      true,
      true,
      false,
      false,
    ]);
  });

  it("gives scores whose plain mean is the overall score, and which are the outcomes", () => {
    expect(sotopia.scores(judged(answer())).P1).toEqual({ ...SCORES, overall: 2 });
    expect(outcomes(judged(answer({ goal: 2 })), judged(answer()))).toMatchObject({
      speaker_goal: 7,
      speaker_relationship: -2,
      speaker_overall: 2,
      partner_goal: 2,
      partner_left: 1,
      goal_change: 2.5,
    });
  });

  it("leaves the scores missing, and not zero, when it gives no valid answer", () => {
    expect(sotopia.scores(judged(null))).toBeNull();
    expect(outcomes(judged(null), judged(answer()))).toMatchObject({
      speaker_goal: null,
      speaker_overall: null,
      goal_change: null,
    });
  });
});
