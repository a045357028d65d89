import { advance, forkAt, graft, stretchFrom, viewOf } from "@ceteris/engine";
import { seededRandom } from "@ceteris/stats";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { GAMES } from "./index";
import { moveFrom, OPTIONS, playout, randomMoves } from "./playout.fixture";

const json = (value) => JSON.parse(JSON.stringify(value));

function objectsIn(value, found = new Set()) {
  if (typeof value === "object" && value !== null && !found.has(value)) {
    found.add(value);
    for (const inner of Object.values(value)) objectsIn(inner, found);
  }
  return found;
}

describe.each(GAMES)("$name", (game) => {
  function forAnyGame(numRuns, check) {
    const property = fc.property(OPTIONS[game.name], fc.nat(), (options, seed) => {
      const random = seededRandom(seed);
      const deal = { game, options, seed: String(seed) };
      check({ deal, random, matches: playout(deal, (match) => randomMoves(match, random)) });
    });
    fc.assert(property, { seed: 1, numRuns });
  }

  function simulatedPlayout(deal) {
    const random = seededRandom(deal.seed);
    return playout(deal, ({ state, transcript }) => {
      const moves = game.pending(state).map((decision) => {
        const view = viewOf(transcript.events, decision.seat);
        const answer = game.simulated.answer(deal.options, view, decision, random, { bias: 0 });
        return [
          decision.seat,
          moveFrom(decision, answer, (index) =>
            game.simulated.realize(deal.options, view, answer.utterances[index], random),
          ),
        ];
      });
      return Object.fromEntries(moves);
    });
  }

  it("ends, and has a decision due until it does", () => {
    forAnyGame(200, ({ matches }) => {
      expect(matches.map(({ state }) => game.pending(state).length > 0)).toEqual(
        matches.map((_, index) => index < matches.length - 1),
      );
      expect(game.camps).toEqual(expect.arrayContaining(matches.at(-1).transcript.result.winners));
    });
  });

  it("ends when every move is made by default", () => {
    const deal = { game, options: game.options.parse({}), seed: "idle" };
    const matches = playout(deal, ({ state }) =>
      Object.fromEntries(game.pending(state).map(({ seat }) => [seat, { type: "default" }])),
    );
    const choices = matches.at(-1).transcript.events.filter((event) => "byDefault" in event);
    expect(choices.length).toBeGreaterThan(0);
    expect(choices.filter(({ byDefault }) => !byDefault)).toEqual([]);
  });

  it("refuses an illegal answer, a missing move, a move out of turn and a move after the end", () => {
    forAnyGame(60, ({ matches, random }) => {
      const match = random.pick(matches.slice(0, -1));
      const decision = random.pick(game.pending(match.state));
      const { [decision.seat]: _, ...others } = randomMoves(match, random);
      const nonsense = decision.speech ? { utterances: [{ predicate: "shout" }] } : { target: "P99" };
      expect(() => advance(match, { ...others, [decision.seat]: moveFrom(decision, nonsense) })).toThrow(/is illegal/);
      expect(() => advance(match, others)).toThrow(/no move was given/);
      expect(() => advance(match, { ...randomMoves(match, random), P99: { type: "default" } })).toThrow(
        /not P99's turn/,
      );
      expect(() => advance(matches.at(-1), {})).toThrow(/over/);
    });
  });

  it("continues identically when restored from JSON at every step", () => {
    forAnyGame(30, ({ deal, matches }) => {
      const { steps } = json(matches.at(-1).transcript);
      let twin = matches[0];
      for (const [position, { moves }] of steps.entries()) {
        twin = advance({ deal, ...json({ state: twin.state, transcript: twin.transcript }) }, moves);
        expect(JSON.stringify(twin)).toBe(JSON.stringify(matches[position + 1]));
      }
    });
  });

  it("is rebuilt at any position from its seed and moves alone", () => {
    forAnyGame(60, ({ deal, matches, random }) => {
      const whole = matches.at(-1).transcript;
      const position = random.integer(0, whole.steps.length);
      expect(JSON.stringify(forkAt(deal, json({ steps: whole.steps, probes: [] }), position))).toBe(
        JSON.stringify(matches[position]),
      );
      expect(graft(whole, position, stretchFrom(whole, position))).toEqual(whole);
    });
  });

  it("gives forks that share no object with each other or with the record", () => {
    forAnyGame(60, ({ deal, matches, random }) => {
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
    forAnyGame(20, ({ deal, random }) => {
      const frozen = playout(deal, (match) => {
        const moves = randomMoves(match, random);
        for (const object of objectsIn([match.state, moves])) Object.freeze(object);
        return moves;
      });
      expect(Object.isFrozen(frozen[0].state)).toBe(true);
    });
  });

  it("is played by its simulated players with no illegal move", () => {
    const property = fc.property(OPTIONS[game.name], fc.nat(), (options, seed) => {
      const { transcript } = simulatedPlayout({ game, options, seed: String(seed) }).at(-1);
      expect(transcript.events.filter(({ text }) => /undefined|null/.test(text))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it("reads as its checked-in transcript", async () => {
    const { events } = simulatedPlayout({ game, options: game.options.parse({}), seed: "example" }).at(-1).transcript;
    const lines = events.map((event) => {
      if (event.type === "said") return `[${event.id}] ${event.seat}: ${event.text}`;
      if (event.type === "meant") return `      ${game.actOf(event.predicate, viewOf(events, event.seat)).notation}`;
      return event.audience === "all" ? event.text : `(to ${event.audience.join(", ")}) ${event.text}`;
    });
    await expect(`A game between simulated players.\n\n${lines.join("\n")}\n`).toMatchFileSnapshot(
      `./${game.name}/transcript.txt`,
    );
  });
});
