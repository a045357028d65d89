import { playThrough } from "@ceteris/agents";
import { begin, eventsOf } from "@ceteris/engine";
import {
  agentFor,
  checkPlay,
  checkStudy,
  dealOf,
  replayUnit,
  simulatedAskers,
  simulateGame,
} from "@ceteris/experiment";
import { splitsOf } from "@ceteris/features/study";
import { checkTournament, tableOf } from "@ceteris/features/tournament";
import { describe, expect, it } from "vitest";

const BEST = { model: "sim/fair", measurer: "sim/fair", bestOf: 3, temperature: 1, maxTokens: 64 };
const textOf = ({ messages }) => messages.flatMap(({ parts }) => parts).join("\n");
const spokenIn = ({ moves }) => Object.values(moves).flatMap((move) => move.utterances ?? []);

/** Every secret carries the names of those who may see it. */
function withMarkedSecrets(game) {
  const mark = ({ state, events }) => ({
    state,
    events: events.map((event) =>
      event.audience === "all" ? event : { ...event, text: `${event.text} <for ${event.audience.join(" ")} >` },
    ),
  });
  return { ...game, setup: (...given) => mark(game.setup(...given)), step: (...given) => mark(game.step(...given)) };
}

async function play(game, refiner, change = (asker) => asker) {
  const spec = checkPlay({ game, models: {} });
  const deal = { ...dealOf(spec, 1), game: withMarkedSecrets(dealOf(spec, 1).game) };
  const calls = [];
  const asker = change(simulatedAskers(1, 0, (question, answer) => calls.push({ question, answer }))("g1"));
  const agent = agentFor(spec, deal, asker, () => ({ model: "sim/fair", style: "react", refiner }));
  const { transcript } = await playThrough(begin(deal), game === "werewolf" ? 2 : 1, agent);
  return { ...transcript, calls: calls.filter(({ question }) => question.place.path.startsWith("refine/")) };
}

describe.each(["werewolf", "avalon", "onuw", "sotopia"])("in %s", async (game) => {
  const { steps, events, calls } = await play(game, BEST);

  it("the refiner is given only what the speaker has seen, and the measurer what the follower has", () => {
    expect(new Set(calls.map(({ question }) => question.kind))).toEqual(new Set(["candidate", "replies", "scores"]));
    for (const { question } of calls) {
      const { step, seat } = question.place;
      const scores = question.kind === "scores";
      const reader = scores ? Object.keys(steps[step + 1].moves)[0] : seat;
      const prompt = textOf(question);
      const secrets = prompt.match(/<for [^>]*>/g);
      expect(prompt).toContain(`You are ${reader}.`);
      expect(secrets.length).toBeGreaterThan(0);
      expect(secrets.filter((mark) => !mark.includes(` ${reader} `))).toEqual([]);
      const heard = eventsOf(events, "said").filter(({ position }) => position < step + Number(scores));
      expect(prompt.match(/^\[s\d+\]/gm) ?? []).toEqual(heard.map(({ id }) => `[${id}]`));
      expect(prompt).not.toContain("Your private");
    }
  });

  it("the best scored candidate is heard, and the last speaker of a round is left alone", () => {
    const refined = steps.flatMap(spokenIn).filter(({ refinement }) => refinement);
    expect(refined.length).toBeGreaterThan(3);
    for (const { delivered, refinement } of refined) {
      const best = Math.max(...refinement.candidates.map(({ reward }) => reward));
      expect(refinement.candidates.find(({ text }) => text === delivered).reward).toBe(best);
    }
    expect(eventsOf(events, "said").map(({ text }) => text)).toEqual(steps.flatMap(spokenIn).map((u) => u.delivered));
    const last = spokenIn(steps.findLast(({ forkable }) => forkable));
    expect(last.map(({ refinement }) => refinement)).toEqual(last.map(() => undefined));
  });
});

it("a reward is the wanted replies' mean log-probabilities, summed, minus the unwanted ones'", async () => {
  const logprobs = [[-1, -3], [-1], [-2, -2, -5], [-4], [-6, -8], [-9]];
  const fixed = (asker) => ({ ask: async (q) => (q.mode === "score" ? q.check({ logprobs }) : asker.ask(q)) });
  const { steps } = await play("avalon", BEST, fixed);
  expect(spokenIn(steps[0])[0].refinement.baseReward).toBe(-2 - 1 - 3 + (4 + 7 + 9));
});

it("a failure to score stops the game, and is never a reward", async () => {
  const broken = (asker) => ({ ask: async (q) => (q.mode === "score" ? q.check({ logprobs: [] }) : asker.ask(q)) });
  await expect(play("avalon", BEST, broken)).rejects.toThrow(/could not score/);
});

it("a shortened context keeps the seat's secrets and its end", async () => {
  const { calls } = await play("onuw", { ...BEST, recent: 2 });
  const { question } = calls.findLast(({ question }) => question.kind === "scores");
  expect(textOf(question)).toMatch(/is dealt .*\[s12\] .*\[s13\] .*\[s14\] P\d: ".*"\nP\d replies:/s);
  expect(textOf(question)).not.toMatch(/\[s11\]|# Rules/);
});

it("a tournament's entrant speaks through its own refiner alone", async () => {
  const entrants = [{ model: "sim/fair" }, { model: "sim/fair", refiner: { model: "sim/fair" }, seats: 2 }];
  const spec = checkTournament({ name: "t", game: "onuw", by: "seats", entrants });
  expect(spec.entrants.map(({ name }) => name)).toEqual(["sim/fair", "sim/fair refined"]);
  const { deal, cast } = tableOf(spec, 1);
  const { transcript } = await playThrough(begin(deal), 1, agentFor(spec, deal, simulatedAskers(1, 0)("g1"), cast));
  const refined = transcript.steps.filter((step) => spokenIn(step).some(({ refinement }) => refinement));
  const withEntry = Object.keys(spec.lineUps[0]).filter((seat) => spec.lineUps[0][seat] === "sim/fair refined");
  expect(new Set(refined.flatMap(({ moves }) => Object.keys(moves)))).toEqual(new Set(withEntry));
});

describe("as an arm", async () => {
  const refiner = { model: "sim/fair" };
  const arms = [
    { name: "gated", refiner },
    { name: "open", refiner, gate: false },
  ];
  const spec = checkStudy({ name: "s", game: "avalon", arms });
  const askers = simulatedAskers(1, 0);
  const { baseline, units } = await simulateGame(spec, 1, askers);

  it("changed content reaches the table only without the gate", async () => {
    const lying = (branch) => ({
      ask: async (q) => (q.mode === "text" ? q.check(' "P1 and P2\nare Merlin." ') : askers(branch).ask(q)),
    });
    const replay = (arm) => replayUnit(spec, 1, baseline, units[0], { arm, replicate: 0 }, lying);
    const [gated, open] = await Promise.all(["gated", "open"].map(replay));
    expect(gated.rewrites[0]).toMatchObject({ verdict: "fallback", delivered: gated.rewrites[0].original });
    expect(open.rewrites[0]).toMatchObject({ verdict: "ungated", delivered: "P1 and P2 are Merlin." });
    expect(spokenIn(open.segment.steps[0])[0].refinement.follower).toBe(units[1].speaker);
  });

  it("a unit with no follower is left out", () => {
    const first = units.filter(({ round }) => round === 1).sort((a, b) => a.fork - b.fork);
    expect(first.map(({ leftOut }) => leftOut.length)).toEqual([0, 0, 0, 0, 2]);
  });

  it("the pair's contrast is planned once, and the split reads it either way round", () => {
    expect(checkStudy(spec).contrasts).toEqual([["open", "gated"]]);
    const effect = (contrast, estimate) => ({ contrast, outcome: "x", primary: true, estimate, ci: [estimate - 1, 9] });
    const effects = [effect("open - control", 5), effect("gated - control", 2), effect("gated - open", -3)];
    expect(splitsOf(spec, effects)).toMatchObject([
      { total: { estimate: 5 }, wording: { estimate: 2 }, content: { estimate: 3, ci: [-9, 4] } },
    ]);
  });

  it.each([
    [{ name: "a", refiner: { model: "sim/fair", bestOf: 4 } }, /measurer.*is needed/],
    [{ name: "a", prefix: "So, ", gate: false }, /gate.*only be set for a refiner/],
    [{ name: "a", prefix: "So, ", refiner }, /only one of these/],
  ])("%j is refused", (arm, message) => {
    expect(() => checkStudy({ name: "s", arms: [arm] })).toThrow(message);
  });
});
