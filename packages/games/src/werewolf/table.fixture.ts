import { advance, begin, sampleAnswer } from "@ceteris/engine";
import { seededRandom } from "@ceteris/stats";
import { moveFrom } from "../playout.fixture";
import { deckOf } from "./options";
import { dealt, werewolf } from "./werewolf";

const PASSIVE = {
  candidacy: { choice: "pass" },
  withdrawal: { choice: "stay" },
  direction: { direction: "ascending" },
  vote: { target: "abstain" },
  elect: { target: "abstain" },
  badge: { target: "destroy" },
  potion: { potion: "none" },
  shoot: { target: "nobody" },
  speech: { utterances: [{ predicate: "fluff" }], message: "Nothing yet." },
};

/** An unshuffled game: by default P1 and P2 are wolves, P3 the seer and P4 the guard. Whoever is not told what to do stays passive. */
export function seatTable(options = {}, seed = "table") {
  const given = werewolf.options.parse(options);
  const setup = () => ({ state: dealt(given, seed, deckOf(given)).state, events: [] });
  let match = begin({ game: { ...werewolf, setup }, options: given, seed });

  const table = {
    get match() {
      return match;
    },
    get state() {
      return match.state;
    },
    get due() {
      return werewolf.pending(match.state);
    },
    get phase() {
      return werewolf.stage(match.state).phase;
    },
    events: (type) => match.transcript.events.filter((event) => event.type === type),
    optionsOf: (seat) => table.due.find((decision) => decision.seat === seat).form.fields.target.options,
    /** An answer may be just the value of the form's one field, and null is a default move. */
    step(answers = {}) {
      const moves = table.due.map((decision) => {
        const given = answers[decision.seat];
        if (given === null) return [decision.seat, { type: "default" }];
        const answer = typeof given === "string" ? { [Object.keys(decision.form.fields)[0]]: given } : given;
        return [
          decision.seat,
          moveFrom(
            decision,
            answer ?? PASSIVE[decision.kind] ?? sampleAnswer(decision.form, seededRandom(decision.seat)),
          ),
        ];
      });
      match = advance(match, Object.fromEntries(moves));
      return table;
    },
    until(phase) {
      while (table.phase !== phase) table.step();
      return table;
    },
    night: (victim, shielded = "P4") => table.until("night").step({ P1: victim, P2: victim, P4: shielded }),
    elect: (seat) => table.step({ [seat]: "run" }),
    vote: (votes) => table.until("vote").step(votes),
    speakers() {
      const order = [];
      for (table.until("talk"); table.phase === "talk"; table.step()) order.push(table.due[0].seat);
      return order;
    },
  };
  return table;
}
