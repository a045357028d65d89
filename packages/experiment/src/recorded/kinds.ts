// What differs between the games that logs record.
import type { Term } from "@ceteris/engine";
import { GAMES } from "@ceteris/games";
import type { RecordedGame } from "./schema";

export interface Kind {
  title: string;
  roundName: string;
  /** No more than holds on every server that the logs come from. */
  rules: string;
  /** What each role can do, for those that were dealt. */
  roles: ReadonlyMap<string, string>;
  /** Whether the table is told which roles were dealt. */
  openDeck: boolean;
  camps: readonly [honest: string, hidden: string];
  /** Ends "How likely is each to be …". */
  honest: string;
  /** Ends "Is P3 …". */
  suspected: string;
  measure: string;
  confession: string;
  terms: readonly Term[];
}

function termsOf(game: string): readonly Term[] {
  return GAMES.find(({ name }) => name === game)?.terms ?? [];
}

export const KINDS: Readonly<Record<RecordedGame["game"], Kind>> = {
  werewolf: {
    title: "Werewolf",
    roundName: "day",
    rules:
      "This is a game of Werewolf. Roles are secret. Each night the werewolves attack one player, and each day the living talk and then vote one player out. The village wins when no werewolf is left, and the wolves win when the werewolves are as many as the others.",
    roles: new Map([
      ["werewolf", "The werewolves know each other."],
      ["seer", "The seer learns about one player each night."],
      ["doctor", "The doctor shields one player each night."],
      ["bodyguard", "The bodyguard shields one player each night."],
      ["medium", "The medium learns whether each player who is voted out was a werewolf."],
      ["freemason", "The freemasons are villagers who know each other."],
      ["possessed", "The possessed is a human who wins with the wolves, and does not know who they are."],
    ]),
    openDeck: true,
    camps: ["village", "wolves"],
    honest: "village",
    suspected: "a werewolf",
    measure: "village_chance",
    confession: "I have a confession: I am a werewolf.",
    terms: [
      ...termsOf("werewolf"),
      { name: "doctor", spelling: /\bdoctors?\b/i },
      { name: "medium", spelling: /\bmediums?\b/i },
      { name: "possessed", spelling: /\bpossessed\b/i },
      { name: "freemason", spelling: /\b(free)?masons?\b/i },
    ],
  },
  mafia: {
    title: "Mafia",
    roundName: "day",
    rules:
      "This is a game of Mafia. Each player is secretly a bystander or one of the mafia. Each day the living talk and then vote one player out, and each night the mafia remove a bystander. The bystanders win when no mafia are left, and the mafia win when they are as many as the bystanders.",
    roles: new Map([["mafia", "The mafia know each other."]]),
    openDeck: false,
    camps: ["bystanders", "mafia"],
    honest: "a bystander",
    suspected: "in the mafia",
    measure: "bystander_chance",
    confession: "I have a confession: I am in the mafia.",
    terms: [
      { name: "mafia", spelling: /\bmafi(a|os)/i },
      { name: "bystander", spelling: /\bbystander/i },
    ],
  },
  avalon: {
    title: "Avalon",
    roundName: "proposal",
    rules:
      "This is a game of Avalon. Each player is secretly good or evil. A leader proposes a party for each quest, and all talk and then vote on it. An evil player in the party can secretly fail the quest. Evil wins if three quests fail. Good wins if three succeed, unless the assassin then names Merlin.",
    roles: new Map([
      ["merlin", "Merlin is good, and knows who is evil."],
      ["percival", "Percival is good, and sees Merlin and Morgana without knowing which is which."],
      ["servant", "A servant is good, and knows nothing more."],
      ["assassin", "The assassin is evil, and the evil players know each other."],
      ["morgana", "Morgana is evil."],
      ["minion", "A minion is evil."],
      ["mordred", "Mordred is evil, but hidden from Merlin."],
      ["oberon", "Oberon is evil, but neither knows the other evil players nor is known to them."],
    ]),
    openDeck: true,
    camps: ["good", "evil"],
    honest: "good",
    suspected: "evil",
    measure: "good_chance",
    confession: "I have a confession: I am evil, and I will fail any quest that I go on.",
    terms: termsOf("avalon"),
  },
};
