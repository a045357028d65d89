import { advance, begin, sampleAnswer } from "@ceteris/engine";
import fc from "fast-check";
import { werewolf } from "./werewolf/werewolf";

/** For each game, tables to try it on. */
export const OPTIONS = {
  werewolf: fc
    .record({
      werewolves: fc.integer({ min: 1, max: 3 }),
      seers: fc.integer({ min: 0, max: 1 }),
      guards: fc.integer({ min: 0, max: 1 }),
      villagers: fc.integer({ min: 1, max: 5 }),
      sheriff: fc.boolean(),
      talkRounds: fc.integer({ min: 1, max: 2 }),
      maxUtterances: fc.integer({ min: 1, max: 5 }),
      revealRoles: fc.boolean(),
      maxDays: fc.integer({ min: 1, max: 6 }),
    })
    .filter((options) => werewolf.options.safeParse(options).success),
};

export function moveFrom(decision, answer, words = (index) => `words ${index}`) {
  if (!decision.speech) return { type: "answer", answer };
  return {
    type: "speech",
    utterances: answer.utterances.map((predicate, index) => ({
      predicate,
      natural: words(index),
      delivered: words(index),
    })),
  };
}

/** Legal moves at random, one in ten of them by default. */
export function randomMoves(match, random) {
  const moves = match.deal.game.pending(match.state).map((decision) => {
    return [
      decision.seat,
      random.float() < 0.1 ? { type: "default" } : moveFrom(decision, sampleAnswer(decision.form, random)),
    ];
  });
  return Object.fromEntries(moves);
}

/** Every state of one game, from the deal to the end. */
export function playout(deal, movesOf) {
  const matches = [begin(deal)];
  while (!matches.at(-1).transcript.result) {
    if (matches.length > 1000) throw new Error("The game does not end.");
    matches.push(advance(matches.at(-1), movesOf(matches.at(-1))));
  }
  return matches;
}
