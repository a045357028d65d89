import { GAMES } from "@ceteris/games";

const game = GAMES.find(({ name }) => name === "werewolf");

/** An utterance of Werewolf by P1. */
export function originalOf(text, predicate = { predicate: "fluff" }, speaker = "P1") {
  return { text, speaker, phase: "talk", act: game.actOf(predicate, { seat: speaker, events: [] }), terms: game.terms };
}
