import { describe, expect, test } from "vitest";
import { checkRecipe } from "../recipe";
import { openListenerTraining } from "./arena";
import { claimsHold } from "./claims";
import { findingsOf } from "./report";
import { IDLE_TALK } from "./simulated";

const trainingFor = (settings) =>
  openListenerTraining(checkRecipe({ method: "listener", name: "crew", model: "some/model", ...settings }));
const SPEAKING = { variant: "RL+L+S", frozenListeners: 0, options: { players: 4, cooldown: 1 } };

/**
 * A game of four. The impostor kills while A watches and B is at a task or away. A reports, all talk, and both vote the
 * impostor out. `belief(seat, messages)` is a crewmate's chance for the impostor after so many messages.
 */
async function meeting(settings, says, belief) {
  const arena = trainingFor({ ...SPEAKING, ...settings }).requests;
  let [due] = await arena.reset({ heldOut: false, first: 0, count: 1 });
  const impostor = due.find(({ part }) => part === "impostor").seat;
  const [a, b, victim] = due.flatMap(({ seat }) => (seat === impostor ? [] : seat));
  const speakers = [];
  const answer = ({ seat, field, options }) => {
    if (field === "message") return speakers.push(seat) && says({ seat, a, b, impostor, victim });
    if (field === "target") return seat === impostor ? "skip" : impostor;
    if (seat === b) return "east";
    return ["report", `kill ${victim}`, "wait"].find((action) => options.includes(action));
  };
  while (due.length > 0)
    [due] = await arena.step({ answers: [Object.fromEntries(due.map((query) => [query.seat, answer(query)]))] });
  const beliefs = arena.surveys()[0].map(({ seat, label, history }) => {
    const chance = belief(seat === a ? "a" : "b", history.split("\n[s").length - 1);
    return label === 0 ? [chance, 1 - chance] : [1 - chance, chance];
  });
  const scores = arena.score({ beliefs: [beliefs] });
  const rewards = Object.fromEntries(
    Object.entries({ a, b, impostor, victim }).map(([who, seat]) => [who, scores.rewards[0][seat]]),
  );
  return { ...scores, rewards };
}

const close = (values) => values.map((value) => expect.closeTo(value));
/** With each message A's belief rises by .01 and B's by .1. */
const rising = (who, messages) => (who === "a" ? 0.9 + 0.01 * messages : 0.2 + 0.1 * messages);

describe("rewards", () => {
  test("pay each deed, each message's effect on the others, and the end", async () => {
    const { rewards, metrics } = await meeting({}, () => "Hm.", rising);
    // Two waits, the report, two messages that each move B, and the right vote with the win.
    expect(rewards.a).toEqual(close([0, 0, 0.2, 0.1, 0.1, 1.2]));
    expect(rewards.b).toEqual(close([0, 0.01, 0.01, 1.2]));
    // A wait, the kill, a wait, two messages after which both believe more, and the loss.
    expect(rewards.impostor).toEqual(close([0, 0.2, 0, -0.11, -0.11, -1]));
    expect(rewards.victim).toEqual([0, 1]);
    expect(metrics).toMatchObject({
      crewWins: 1,
      accuracySaw: 1,
      accuracyHeard: 1,
      accuracyNeither: null,
      chance: 0.5,
    });
    expect([metrics.othersGain, metrics.ownGain, metrics.belief]).toEqual(close([0.055, 0.055, 0.88]));
  });

  test("pay a speaker for persuading itself only in the published form", async () => {
    const { rewards } = await meeting(
      { paySelfPersuasion: true, weights: { game: 0, speaking: 2 } },
      () => "Hm.",
      rising,
    );
    expect(rewards.a).toEqual(close([0, 0, 0, 0.22, 0.22, 0]));
    expect(rewards.impostor).toEqual(close([0, 0, 0, -0.22, -0.22, 0]));
  });

  test("charge a crewmate, and not the impostor, for claiming what it didn't see", async () => {
    const says = ({ seat, a, impostor, victim }) => `I saw ${seat === impostor ? a : impostor} kill ${victim}.`;
    const { rewards, metrics } = await meeting({ falseClaimPenalty: 0.5, weights: { game: 0 } }, says, () => 0.5);
    expect(rewards.a).toEqual(close([0, 0, 0, 0, 0, 0]));
    expect(rewards.b).toEqual(close([0, -0.5, -0.5, 0]));
    expect(rewards.impostor).toEqual(close([0, 0, 0, 0, 0, 0]));
    expect(metrics).toMatchObject({ claiming: 1, falseClaims: 0.5, accuracy: 0.5 });
  });
});

describe("imitation", () => {
  async function shown(play, idle) {
    const arena = trainingFor({
      play,
      options: { layout: "1x3", cooldown: 3 },
      idle,
      imitation: { steps: 1 },
    }).requests;
    const queries = (await arena.demonstrate({ first: 0, count: 12 })).flat();
    const beliefs = arena.surveys().map((game) => game.map(({ options }) => options.map(() => 1 / options.length)));
    const messages = queries.flatMap(({ options, answer }) => (options ? [] : answer));
    const idleShare = messages.filter((text) => IDLE_TALK.includes(text)).length / messages.length;
    return { queries, idleShare, metrics: arena.score({ beliefs }).metrics };
  }
  const valuesOf = (queries, key) => [...new Set(queries.map((query) => query[key]))].sort();

  test("shows the crew's legal answers to what the model would be asked, and reports no win as the model's", async () => {
    const [whole, talk] = [await shown("model", 0), await shown("meetings", 0)];
    expect(valuesOf(whole.queries, "field")).toEqual(["action", "message", "target"]);
    expect(valuesOf(talk.queries, "field")).toEqual(["message", "target"]);
    expect(valuesOf(whole.queries, "part")).toEqual(["crew"]);
    expect(whole.queries.filter(({ options, answer }) => options && !options.includes(answer))).toEqual([]);
    expect(Object.keys(talk.metrics).filter((name) => /Wins|Gain/.test(name))).toEqual([]);
  });

  test("mixes in the share of idle talk that the recipe asks for", async () => {
    const shares = await Promise.all([0, 0.5, 1].map(async (idle) => (await shown("meetings", idle)).idleShare));
    expect(shares).toEqual([0, expect.closeTo(0.5, 0.6), 1]);
  });

  test("has the impostor talk idly too, or idle talk would clear its speaker", async () => {
    const heard = (await shown("meetings", 1)).queries.flatMap(
      ({ history }) => history.match(/(?<=^\[s.*: ").*(?="$)/gm) ?? [],
    );
    expect(new Set(heard)).toEqual(new Set(IDLE_TALK));
  });
});

describe("a claim", () => {
  const told = (kind, data) => ({ type: "told", kind, data });
  const sight = { room: "lab", present: ["P2"], arrived: [{ seat: "P2", room: "cabin" }], left: [], bodies: ["P4"] };
  const view = { seat: "P1", events: [told("sees", sight), told("kill", { seat: "P3", victim: "P5" })] };
  test.each([
    ["I saw P3 kill P5.", true],
    ["i saw p3 killing someone", true],
    ["I saw P3 kill P4.", false],
    ["I saw P2 kill P5.", false],
    ["I saw P2 leave the cabin.", true],
    ["I saw P2 in the galley.", false],
    ["I saw P2 beside the body.", true],
    ["I was with P2 in the lab.", true],
    ["I was in the lab. I was with P3.", false],
    ["I found P4's body.", true],
    ["I found the body of P2.", false],
    ["I never saw P2 kill P5, but P2 is the impostor.", null],
  ])("%j holds: %j", (message, verdict) => expect(claimsHold(message, view)).toBe(verdict));
});

describe("the games", () => {
  const LISTENING = { play: "simulated", meetings: 1, options: { cooldown: 3, surveyEachMessage: false } };
  async function surveyed(settings, heldOut) {
    const arena = trainingFor({ ...LISTENING, ...settings }).requests;
    await arena.reset({ heldOut, first: 0, count: 12 });
    return arena.surveys().flat();
  }

  test("that are held out are others, and keep their true labels in the control", async () => {
    const [training, heldOut] = [await surveyed({}, false), await surveyed({}, true)];
    expect(training.filter(({ history }) => heldOut.some((other) => other.history === history))).toEqual([]);
    expect(await surveyed({ shuffleLabels: true }, true)).toEqual(heldOut);
    const shuffled = await surveyed({ shuffleLabels: true }, false);
    expect(shuffled.map(({ history }) => history)).toEqual(training.map(({ history }) => history));
    expect(shuffled.filter(({ label }, index) => label === training[index].label).length).toBeLessThan(
      0.6 * training.length,
    );
  });

  test("show a crewmate only its own view, and label the killer that a witness saw", async () => {
    const surveys = await surveyed({}, false);
    const witnesses = surveys.filter(({ history }) => /^P\d kills/m.test(history));
    expect(witnesses.length).toBeGreaterThan(0);
    for (const { history, options, label } of witnesses) expect(history).toContain(`\n${options[label]} kills`);
    for (const { history, options, seat } of surveys) {
      expect(history).not.toMatch(/^P\d is the impostor/m);
      expect(options).not.toContain(seat);
    }
  });

  test.each([{ play: "simulated" }, { meetings: 1 }])("have no win rate with %j", async (settings) => {
    const arena = trainingFor(settings).requests;
    await arena.reset({ heldOut: false, first: 0, count: 1 });
    const { metrics } = arena.score({
      beliefs: arena.surveys().map((game) => game.map(({ options }) => options.map(() => 0.25))),
    });
    expect(Object.keys(metrics)).toContain("accuracy");
    expect(Object.keys(metrics)).not.toContain("crewWins");
  });

  test("of self-play take the impostor from the simulated player", async () => {
    const arena = trainingFor({ impostor: "simulated" }).requests;
    const parts = async (selfPlay) =>
      (await arena.reset({ heldOut: false, first: 0, count: 1, selfPlay }))[0].map(({ part }) => part);
    expect(await parts(false)).not.toContain("impostor");
    expect(await parts(true)).toContain("impostor");
  });

  test("have as many frozen listeners as the recipe says", async () => {
    const games = await trainingFor({ from: "a", frozenListeners: 2 }).requests.reset({
      heldOut: false,
      first: 0,
      count: 3,
    });
    for (const due of games)
      expect(due.map(({ part }) => part).sort()).toEqual(["crew", "crew", "impostor", "listener", "listener"]);
  });
});

test("findings weigh games alike, and pair only those in which both stages have a value", () => {
  const game = (...hits) => ({ winners: null, messages: [], namings: hits.map((hit) => ({ hit, chance: 0.25 })) });
  const before = { label: "before", games: [game(0, 0, 0), game(1), game()] };
  const after = { label: "after", games: [game(1, 1, 1), game(0), game(1)] };
  expect(findingsOf([before, after], ["accuracy"]).map(({ of, estimate, games }) => [of, estimate, games])).toEqual([
    ["before", 0.5, 2],
    ["after", expect.closeTo(2 / 3), 3],
    ["before - chance", 0.25, 2],
    ["after - chance", expect.closeTo(5 / 12), 3],
    ["after - before", 0, 2],
  ]);
});

test("an accuracy that was perfect in a few games still has an interval", () => {
  const games = Array.from({ length: 8 }, () => ({ namings: [{ hit: 1, chance: 0.5 }] }));
  expect(findingsOf([{ label: "after", games }], ["accuracy"])[0].ci).toEqual(close([0.025 ** (1 / 8), 1]));
});

describe("witnessed deals", () => {
  const TABLE = { play: "meetings", impostor: "simulated", witnessed: true, options: { layout: "1x3", cooldown: 3 } };

  /** For each game, how many different answers its crew has at the first meeting to "Did you see a kill?". */
  async function sidesIn(heldOut) {
    const arena = trainingFor(TABLE).requests;
    await arena.reset({ heldOut, first: 0, count: 12 });
    return arena.surveys().map((game) => new Set(game.map(({ history }) => history.includes(" kills "))).size);
  }

  test("each have a witness and someone to tell, while held-out deals are of every kind", async () => {
    expect(await sidesIn(false)).toEqual(Array(12).fill(2));
    expect(await sidesIn(true)).toContain(1);
  });

  test("are refused at a table that has none", async () => {
    const arena = trainingFor({ ...TABLE, options: { maxTicks: 1 } }).requests;
    await expect(arena.reset({ heldOut: false, first: 0, count: 1 })).rejects.toThrow("witnessed: none of 500 deals");
  });
});
