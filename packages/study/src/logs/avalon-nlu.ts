import { z } from "zod";
import { parseInput, quote, refuse } from "../issues";
import { type Fault, Recorder, type Recording } from "./recorder";
import type { JsonFile } from "./source";

const EVIL = ["assassin", "morgana", "minion", "mordred", "oberon"];
const GOOD = ["merlin", "percival", "servant"];

/** Each table is keyed by row number, and JavaScript lists such keys in order. */
const gameSchema = z.object({
  users: z.record(
    z.string(),
    z.object({
      name: z.string(),
      role: z
        .string()
        .transform((role) => role.replace(/-\d+$/, ""))
        .pipe(z.enum([...GOOD, ...EVIL])),
    }),
  ),
  messages: z.record(z.string(), z.object({ player: z.string(), msg: z.string(), quest: z.int().min(0).max(99) })),
});

export function isAvalonNlu(value: object): boolean {
  return "users" in value && "messages" in value;
}

/** The game itself appears only in the server's sentences, which the published set has in lower case. */
function recordSystem(game: Recorder, quest: number, sentence: string, fault: Fault): void {
  const [, leader, party] = /^(?:(.+) proposed a party|automatic party proposal): (.+)$/i.exec(sentence) ?? [];
  const [, votes] = /^party vote outcome: (.+)$/i.exec(sentence) ?? [];
  const [, ending] = /^quest (succeeded|failed)!/i.exec(sentence) ?? [];
  if (party) {
    const team = party.split(", ").map((name) => game.named(name, fault).seat);
    game.enter(quest, "proposal");
    game.tell("all", sentence, "proposal", { leader: leader ? game.named(leader, fault).seat : null, team });
  } else if (votes) {
    game.enter(quest, "vote");
    for (const vote of votes.split(", ")) {
      const [, name = "", answer = ""] =
        /^(.+): (yes|no)$/i.exec(vote) ?? fault(`expected "name: yes" or "name: no", and found ${quote(vote)}.`);
      const target = answer.toLowerCase() === "yes" ? "approve" : "reject";
      game.vote(game.named(name, fault), "team", target, `${name} votes to ${target}.`);
    }
  } else if (ending) {
    game.enter(quest, "quest");
    game.tell("all", sentence, "quest", { quest, success: ending.toLowerCase() === "succeeded" });
  } else {
    game.enter(quest, "announcement");
    game.tell("all", sentence, "announcement");
  }
}

/** "Good won for now" is no result: the Assassin has yet to choose. */
function winnerIn(sentence: string): string | null {
  if (/\bgood win!$/i.test(sentence)) return "good";
  return /\bevil\b.* wins!$/i.test(sentence) ? "evil" : null;
}

export function readAvalonNlu({ value, locate }: JsonFile): Recording {
  const { users, messages } = parseInput(gameSchema, value, locate);
  const players = Object.values(users).map(({ name, role }) => ({
    name,
    role,
    camp: EVIL.includes(role) ? "evil" : "good",
    playedBy: "a person",
  }));
  const game = new Recorder(players, null, (cause) => refuse(locate, ["users"], cause));
  let winner: string | null = null;
  for (const [row, { player, msg, quest }] of Object.entries(messages)) {
    const fault: Fault = (cause) => refuse(locate, ["messages", row], cause);
    if (player === "system") {
      recordSystem(game, quest, msg.trim(), fault);
      winner ??= winnerIn(msg.trim());
    } else {
      game.enter(quest, "talk");
      game.say(game.named(player, fault), msg);
    }
  }
  return game.close(winner);
}
