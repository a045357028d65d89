import { handPlayed } from "../common/table.fixture";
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

/** An unshuffled game: by default P1 and P2 are wolves, P3 is the seer and P4 the guard. */
export function seatTable(given = {}, seed = "table") {
  const options = werewolf.options.parse(given);
  const table = handPlayed(werewolf, { state: dealt(options, seed, deckOf(options)).state, events: [] }, PASSIVE);
  return Object.assign(table, {
    night: (victim, shielded = "P4") => table.until("night").step({ P1: victim, P2: victim, P4: shielded }),
    elect: (seat) => table.step({ [seat]: "run" }),
    vote: (votes) => table.until("vote").step(votes),
  });
}
