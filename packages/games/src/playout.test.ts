import { advance, checkAnswer, forkAt, graft, segmentFrom, stepsLeftIn, viewOf } from "@ceteris/engine";
import { seededRandom } from "@ceteris/stats";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { GAMES } from "./index";
import { fixtureOf, movesBy, playout, randomMoves, simulatedPlayout } from "./playout.fixture";

const json = (value) => JSON.parse(JSON.stringify(value));

function objectsIn(value, found = new Set()) {
  if (typeof value === "object" && value !== null && !found.has(value)) {
    found.add(value);
    for (const inner of Object.values(value)) objectsIn(inner, found);
  }
  return found;
}

describe.each(GAMES)("$name", async (game) => {
  const { options } = await fixtureOf(game);

  function forAnyDeal(numRuns, check) {
    const property = fc.property(options, fc.nat(), (options, seed) => {
      check({ game, options, seed: String(seed) }, seededRandom(seed));
    });
    fc.assert(property, { seed: 1, numRuns, endOnFailure: true });
  }

  function forAnyGame(numRuns, check) {
    forAnyDeal(numRuns, (deal, random) =>
      check({ deal, random, matches: playout(deal, (match) => randomMoves(match, random)) }),
    );
  }

  it("ends, and has a decision due until it does", () => {
    forAnyGame(60, ({ matches }) => {
      expect(matches.findIndex(({ state }) => game.pending(state).length === 0)).toBe(matches.length - 1);
      expect(game.camps).toEqual(expect.arrayContaining(matches.at(-1).transcript.result.winners));
    });
  });

  it("takes its rounds in order, and gives each step of talk one speaker", () => {
    forAnyGame(15, ({ matches }) => {
      const { steps, events } = matches.at(-1).transcript;
      for (const rounds of [steps, events].map((items) => items.map(({ round }) => round)))
        expect(rounds).toEqual(rounds.toSorted((a, b) => a - b));
      expect(steps.filter(({ forkable, moves }) => forkable && Object.keys(moves).length !== 1)).toEqual([]);
    });
  });

  it("ends when every move is made by default, and counts none of them as a choice", () => {
    const deal = { game, options: game.options.parse({}), seed: "idle" };
    const { transcript } = playout(deal, (match) => movesBy(match, () => ({ type: "default" }))).at(-1);
    const marks = transcript.events.flatMap((event) => event.byDefault ?? event.data?.byDefault ?? []);
    expect(marks).toContain(true);
    expect(transcript.events.filter(({ byDefault }) => byDefault === false)).toEqual([]);
    const round = Math.min(1, transcript.steps.at(-1).round);
    const input = { replay: transcript, baseline: transcript, round, fork: 0, speaker: "P1" };
    const computed = game.outcomes.filter(({ compute }) => compute(input) !== null);
    expect(computed.map(({ name }) => name)).toEqual(["default_moves"]);
  });

  it("can count the steps left in a round from any position, and changes nothing by it", () => {
    forAnyGame(5, ({ matches }) => {
      for (const match of matches.slice(0, -1)) {
        const [before, { round }] = [JSON.stringify(match.state), game.stage(match.state)];
        let [ahead, steps] = [match, 0];
        for (; steps < 5 && !ahead.transcript.result && game.stage(ahead.state).round === round; steps += 1)
          ahead = advance(
            ahead,
            movesBy(ahead, () => ({ type: "default" })),
          );
        expect([stepsLeftIn(match, round, 5), JSON.stringify(match.state)]).toEqual([steps, before]);
      }
      expect(stepsLeftIn(matches.at(-1), Number.POSITIVE_INFINITY, 5)).toBe(0);
    });
  });

  it("refuses an illegal answer, a missing move, a move out of turn and a move after the end", () => {
    forAnyGame(20, ({ matches, random }) => {
      const match = random.pick(matches.slice(0, -1));
      const { seat, speech } = random.pick(game.pending(match.state));
      const { [seat]: _, ...others } = randomMoves(match, random);
      const nonsense = speech
        ? { type: "speech", utterances: [{ predicate: { predicate: "shout" }, natural: "Hey", delivered: "Hey" }] }
        : { type: "answer", answer: { target: "P99" } };
      expect(() => advance(match, { ...others, [seat]: nonsense })).toThrow(/is illegal/);
      expect(() => advance(match, others)).toThrow(/no move was given/);
      expect(() => advance(match, { ...randomMoves(match, random), P99: { type: "default" } })).toThrow(
        /not P99's turn/,
      );
      expect(() => advance(matches.at(-1), {})).toThrow(/over/);
    });
  });

  it("continues identically when restored from JSON at every step", () => {
    forAnyGame(15, ({ deal, matches }) => {
      const whole = matches.at(-1);
      const twin = json(whole.transcript.steps).reduce(
        ({ state, transcript }, { moves }) => advance({ deal, state: json(state), transcript }, moves),
        matches[0],
      );
      expect(JSON.stringify(twin)).toBe(JSON.stringify(whole));
    });
  });

  it("is rebuilt at any position from its seed and moves alone", () => {
    forAnyGame(15, ({ deal, matches, random }) => {
      const whole = matches.at(-1).transcript;
      const position = random.integer(0, whole.steps.length);
      expect(JSON.stringify(forkAt(deal, json({ steps: whole.steps, probes: [] }), position))).toBe(
        JSON.stringify(matches[position]),
      );
      expect(JSON.stringify(graft(whole, position, segmentFrom(whole, position)))).toBe(JSON.stringify(whole));
    });
  });

  it("gives forks that share no object with each other or with the record", () => {
    forAnyGame(10, ({ deal, matches, random }) => {
      const record = { ...matches.at(-1).transcript, probes: [{ position: 0, scores: { P1: { measure: 1 } } }] };
      const position = random.integer(1, record.steps.length);
      const [a, b] = [0, 1]
        .map(() => forkAt(deal, record, position))
        .map(({ state, transcript }) => objectsIn({ state, transcript }));
      const recorded = objectsIn(record);
      expect([...a].filter((object) => b.has(object) || recorded.has(object))).toEqual([]);
    });
  });

  it("never changes a state or a move that it is given", () => {
    forAnyDeal(10, (deal, random) => {
      const frozen = playout(deal, (match) => {
        const moves = randomMoves(match, random);
        for (const object of objectsIn([match.state, moves])) Object.freeze(object);
        return moves;
      });
      expect(Object.isFrozen(frozen[0].state)).toBe(true);
    });
  });

  it("is played by its simulated players, who answer every probe, during the game and after it", () => {
    forAnyDeal(30, (deal, random) => {
      const matches = simulatedPlayout(deal);
      const texts = [game.rules(deal.options), ...matches.at(-1).transcript.events.map(({ text }) => text)];
      expect(texts.filter((text) => /undefined|null|NaN/.test(text))).toEqual([]);
      const probed = matches.find(({ state }) => game.probes(state).length > 0);
      for (const match of [probed ?? matches[0], random.pick(matches), matches.at(-1)])
        for (const inquiry of [...game.probes(match.state), ...(game.beliefs?.survey(match.state) ?? [])]) {
          const view = viewOf(match.transcript.events, inquiry.seat);
          const answer = game.simulated.answer(deal.options, view, inquiry, random, { bias: 1 });
          expect(checkAnswer(inquiry.form, answer).reason).toBeUndefined();
        }
    });
  });

  it("names only outcomes that it has", () => {
    const names = game.outcomes.map(({ name }) => name);
    expect(names).toEqual([...new Set([...names, ...game.primary, game.confession.outcome])]);
  });

  it("reads as its checked-in transcript", async () => {
    const { events } = simulatedPlayout({ game, options: game.options.parse({}), seed: "example" }).at(-1).transcript;
    const lines = events.flatMap((event) => {
      if (event.type === "said") return `[${event.id}] ${event.seat}: ${event.text}`;
      if (event.type === "meant")
        return event.predicate ? `      ${game.actOf(event.predicate, viewOf(events, event.seat)).notation}` : [];
      return event.audience === "all" ? event.text : `(to ${event.audience.join(", ") || "no seat"}) ${event.text}`;
    });
    await expect(`A game between simulated players.\n\n${lines.join("\n")}\n`).toMatchFileSnapshot(
      `./${game.name}/transcript.txt`,
    );
  });
});
