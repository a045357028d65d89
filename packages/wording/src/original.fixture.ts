import { GAMES } from "@ceteris/games";
import { seededRandom } from "@ceteris/stats";
import { traitsOf } from "./traits";

const werewolf = GAMES.find(({ name }) => name === "werewolf");
export const SETUP = { game: werewolf, options: werewolf.options.parse({}) };
const SEATS = ["P1", "P2", "P3", "P4", "P5", "P6", "P7"];

/** An utterance of Werewolf by P1. A null predicate makes it free speech. */
export function originalOf(text, predicate = { predicate: "fluff" }, speaker = "P1") {
  return {
    text,
    speaker,
    phase: "talk",
    predicate,
    act: predicate && werewolf.actOf(predicate, { seat: speaker, events: [] }),
    catalogue: () => traitsOf(SETUP).predicates,
    seats: SEATS,
    terms: werewolf.terms,
  };
}

/** `answers` are by path, and the simulated models give the rest. `asked` keeps every question. */
export function rewriteContextOf(answers = {}, gate = "standard") {
  const asked = new Map();
  const asker = {
    async ask(question) {
      const path = question.place.path.slice(2);
      asked.set(path, Object.assign(question, { prompt: question.messages.flatMap(({ parts }) => parts).join("\n") }));
      return question.check(path in answers ? answers[path] : question.simulate(seededRandom(path), { bias: 0 }));
    },
  };
  const place = { step: 1, seat: "P1", path: "u" };
  return { asked, asker, gate, rewriter: "the/rewriter", judge: "the/judge", maxTokens: 99, place };
}
