import type { Json, Seat } from "@ceteris/engine";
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

/** As in our own Avalon, a round is one team: its talk, its vote and its quest. */
interface Board {
  round: number;
  team: Seat[];
  winner: string | null;
}

/** The game itself appears only in the server's sentences, which the published set has in lower case. */
function recordSystem(game: Recorder, board: Board, quest: number, sentence: string, fault: Fault): void {
  const tell = (phase: string, kind: string, data: Record<string, Json> = {}): void => {
    game.enter(board.round, phase);
    game.tell("all", sentence, kind, data);
  };
  const [, leader, party] = /^(?:(.+) proposed a party|automatic party proposal): (.+)$/i.exec(sentence) ?? [];
  const [, votes] = /^party vote outcome: (.+)$/i.exec(sentence) ?? [];
  const [, subject, ending] = /^(vote|quest) (succeeded|failed)!/.exec(sentence.toLowerCase()) ?? [];
  const succeeded = ending === "succeeded";
  // "Good won for now" is no result: the Assassin has yet to choose.
  const winner = /\bgood win!$/i.test(sentence) ? "good" : /\bevil\b.* wins!$/i.test(sentence) ? "evil" : null;
  if (party) {
    board.team = party.split(", ").map((name) => game.named(name, fault).seat);
    tell("proposal", "proposal", { seat: leader ? game.named(leader, fault).seat : null, team: board.team });
  } else if (votes) {
    game.enter(board.round, "vote");
    for (const vote of votes.split(", ")) {
      const [, name = "", answer = ""] =
        /^(.+): (yes|no)$/i.exec(vote) ?? fault(`expected "name: yes" or "name: no", and found ${quote(vote)}.`);
      const target = answer.toLowerCase() === "yes" ? "approve" : "reject";
      game.vote(game.named(name, fault), "team", target, `${name} votes to ${target}.`);
    }
  } else if (subject === "vote") {
    tell("vote", "verdict", { approved: succeeded });
    if (!succeeded) board.round += 1;
  } else if (subject === "quest") {
    tell("quest", "quest", { quest, team: board.team, fails: null, succeeded });
    board.round += 1;
  } else if (winner && !board.winner) {
    board.winner = winner;
    tell("end", "end", { winner });
  } else {
    tell("talk", "announcement");
  }
}

export function readAvalonNlu({ value, locate }: JsonFile): Recording {
  const { users, messages } = parseInput(gameSchema, value, locate);
  const players = Object.values(users).map(({ name, role }) => ({
    name,
    role,
    camp: EVIL.includes(role) ? "evil" : "good",
    playedBy: "people",
  }));
  const game = new Recorder(players, null, (cause) => refuse(locate, ["users"], cause));
  const board: Board = { round: 1, team: [], winner: null };
  for (const [row, { player, msg, quest }] of Object.entries(messages)) {
    const fault: Fault = (cause) => refuse(locate, ["messages", row], cause);
    if (player === "system") {
      recordSystem(game, board, quest, msg.trim(), fault);
    } else {
      game.enter(board.round, "talk");
      game.say(game.named(player, fault), msg);
    }
  }
  return game.close(board.winner);
}
