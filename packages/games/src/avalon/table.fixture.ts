import { handPlayed } from "../common/table.fixture";
import { avalon, dealt } from "./avalon";
import { deckOf } from "./options";

const PASSIVE = {
  speech: { message: "Nothing yet." },
  team_vote: { vote: "approve" },
  quest_card: { card: "success" },
  assassinate: { target: "wait" },
};

/** Unless a deck is given, P1 is Merlin and leads, P2 is Percival, and the evil side sits last, the Assassin first. */
export function seatTable(given = {}, deck = undefined, leader = "P1") {
  const options = avalon.options.parse(given);
  const table = handPlayed(avalon, dealt(options, "table", deck ?? deckOf(options), leader), PASSIVE);
  return Object.assign(table, {
    /** With no team given, it is the last seats, and so as evil as can be. */
    propose(team) {
      const { seat } = table.until("proposal").due[0];
      return table.step({ [seat]: team === undefined ? table.optionsOf(seat).at(-1) : team });
    },
    /** A letter for each seat: y approves, n rejects, and - gives no valid answer. */
    vote: (letters) =>
      table.step(
        Object.fromEntries(
          [...letters].map((letter, index) => [`P${index + 1}`, { y: "approve", n: "reject", "-": null }[letter]]),
        ),
      ),
    reject: () => table.propose().vote("n".repeat(options.players)),
    play: (fails) => table.step(Object.fromEntries(table.due.slice(0, fails).map(({ seat }) => [seat, "fail"]))),
    /** A quest for each count of fails. */
    quests(...counts) {
      for (const fails of counts) table.propose().step().play(fails);
      return table;
    },
  });
}
