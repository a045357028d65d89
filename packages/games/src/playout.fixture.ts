import { advance, begin, moveOf, sampleAnswer, viewOf } from "@ceteris/engine";
import { seededRandom } from "@ceteris/stats";
import fc from "fast-check";

/** A game's own part of the suite: `tables` to try it on, and `otherWorld` for the test of secrets. */
export async function fixtureOf(game) {
  const { tables, otherWorld } = await import(`./${game.name}/playout.fixture.ts`);
  const presets = [{}, ...Object.values(game.presets ?? {})];
  const options = fc
    .oneof({ weight: 3, arbitrary: tables }, fc.constantFrom(...presets))
    .map((given) => game.options.safeParse(given).data)
    .filter(Boolean);
  return { options, otherWorld };
}

export function moveFrom(decision, answer, words = (index) => `words ${index}`) {
  if (!decision.speech) return { type: "answer", answer };
  if (decision.speech.free) return moveOf(decision, answer);
  return {
    type: "speech",
    utterances: answer.utterances.map((predicate, index) => ({
      predicate,
      natural: words(index),
      delivered: words(index),
    })),
  };
}

/** A move for each decision now due. */
export function movesBy({ deal, state }, mover) {
  return Object.fromEntries(deal.game.pending(state).map((decision) => [decision.seat, mover(decision)]));
}

/** Legal moves at random, one in ten of them by default. */
export function randomMoves(match, random) {
  return movesBy(match, (decision) =>
    random.float() < 0.1 ? { type: "default" } : moveFrom(decision, sampleAnswer(decision.form, random)),
  );
}

/** Every state of one game, from the deal to the end. */
export function playout(deal, movesOf) {
  const matches = [begin(deal)];
  while (!matches.at(-1).transcript.result) {
    if (matches.length > 2000) throw new Error("The game does not end.");
    matches.push(advance(matches.at(-1), movesOf(matches.at(-1))));
  }
  return matches;
}

export function simulatedPlayout(deal) {
  const { simulated } = deal.game;
  const random = seededRandom(deal.seed);
  return playout(deal, (match) =>
    movesBy(match, (decision) => {
      const view = viewOf(match.transcript.events, decision.seat);
      const answer = simulated.answer(deal.options, view, decision, random, { bias: 0 });
      return moveFrom(decision, answer, (index) =>
        simulated.realize(deal.options, view, answer.utterances[index], random),
      );
    }),
  );
}
