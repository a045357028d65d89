import { sampleAnswer } from "@ceteris/engine";
import fc from "fast-check";
import { dealt } from "./onuw";

const SWITCHES = "wolfAlwaysDealt minion masons seer robber troublemaker drunk insomniac hunter tanner".split(" ");

export const tables = fc.record({
  players: fc.integer({ min: 3, max: 10 }),
  centre: fc.integer({ min: 2, max: 3 }),
  werewolves: fc.integer({ min: 1, max: 2 }),
  talkRounds: fc.integer({ min: 1, max: 2 }),
  ...Object.fromEntries(SWITCHES.map((name) => [name, fc.boolean()])),
});

const SEES = { werewolf: "werewolf", minion: "werewolf", mason: "mason" };

/** Every card but those of `me` and of the players whom it wakes to see is dealt afresh, and the night is each world's own. */
export function otherWorld({ game, options, seed }, me, random) {
  const { dealt: cards } = game.setup(options, seed).state;
  const moves = (place) => place !== me && cards[place] !== SEES[cards[me]];
  const pile = random.shuffle(Object.keys(cards).filter(moves));
  const deck = Object.keys(cards).map((place) => cards[moves(place) ? pile.pop() : place]);
  return {
    setup: dealt(options, seed, deck),
    answer: ({ kind, form }, _, { own }) =>
      kind === "speech" || kind === "vote" ? undefined : sampleAnswer(form, own),
    reveals: ({ type, kind, data }) => type === "removed" || kind === "end" || (kind === "saw" && data.seat === me),
  };
}
