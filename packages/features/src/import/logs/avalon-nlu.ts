import type { Json, Seat } from "@ceteris/engine";
import { parseInput, quote, refuse } from "@ceteris/input";
import { z } from "zod";
import { type Fault, Recorder, type Recording } from "./recorder";
import type { JsonFile } from "./source";

const EVIL = ["assassin", "morgana", "minion", "mordred", "oberon"];
const GOOD = ["merlin", "percival", "servant"];

const PROPOSAL = /^(?:(.+) proposed a party|automatic party proposal): (.+)$/i;
const VOTES = /^party vote outcome: (.+)$/i;
/** On this server they fail the quest, with no message, and play goes on. */
const MOST_REJECTIONS = 5;

const messageSchema = z.object({
  player: z.string(),
  msg: z.string().trim(),
  quest: z.int().min(0).max(99),
  turn: z.int().optional(),
});

type Message = z.output<typeof messageSchema> & { row: string };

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
  messages: z.record(z.string(), messageSchema),
});

export function isAvalonNlu(value: object): boolean {
  return "users" in value && "messages" in value;
}

function partyIn(message: Message | undefined): string[] | undefined {
  return message?.player === "system" ? PROPOSAL.exec(message.msg)?.[2]?.split(", ") : undefined;
}

/**
 * The published set can file a leader's last revision of a team after its quest: as turn 0 of the next one, under the
 * next leader's name or "###". It has the size of the quest before, and is put back in front of that quest's vote.
 */
function inOrderOfPlay(messages: readonly Message[], onMove: (quest: number) => void): Message[] {
  const ordered: Message[] = [];
  for (const message of messages) {
    const party = message.turn === 0 ? partyIn(message) : undefined;
    const vote = party ? ordered.findLastIndex(({ player, msg }) => player === "system" && VOTES.test(msg)) : -1;
    const revised = vote < 0 ? undefined : ordered.slice(0, vote).findLast(partyIn);
    if (party && revised?.quest === message.quest - 1 && partyIn(revised)?.length === party.length) {
      const msg = `${revised.msg.slice(0, revised.msg.lastIndexOf(": "))}: ${party.join(", ")}`;
      ordered.splice(vote, 0, { ...revised, row: message.row, msg });
      onMove(revised.quest);
    } else ordered.push(message);
  }
  return ordered;
}

/** As in our own Avalon, a round is one team: its talk, its vote and its quest. */
interface Board {
  round: number;
  team: Seat[];
  rejections: number;
  winner: string | null;
}

/** The side named last before a closing "wins". "Good won for now" is no result: the Assassin has yet to choose. */
function winnerIn(sentence: string): string | null {
  return /^.*\b(good|evil)\b.* wins?[!.\s]*$/.exec(sentence.toLowerCase())?.[1] ?? null;
}

/** The game itself appears only in the server's sentences, which the published set has in lower case. */
function recordSystem(game: Recorder, board: Board, quest: number, sentence: string, fault: Fault): void {
  const tell = (phase: string, kind: string, data: Record<string, Json> = {}): void => {
    game.enter(board.round, phase);
    game.tell("all", sentence, kind, data);
  };
  const [, leader, party] = PROPOSAL.exec(sentence) ?? [];
  const [, votes] = VOTES.exec(sentence) ?? [];
  const [, subject, ending] = /^(vote|quest) (succeeded|failed)!/.exec(sentence.toLowerCase()) ?? [];
  const succeeded = ending === "succeeded";
  const winner = winnerIn(sentence);
  if (party && !board.winner) {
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
    board.rejections = succeeded ? 0 : board.rejections + 1;
    if (board.rejections === MOST_REJECTIONS) {
      const data = { quest, team: [], fails: null, succeeded };
      game.tell("all", "Five teams in a row were rejected, so the quest fails.", "quest", data);
      board.rejections = 0;
    }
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
  const board: Board = { round: 1, team: [], rejections: 0, winner: null };
  const late: number[] = [];
  const rows = Object.entries(messages).map(([row, message]) => ({ ...message, row }));
  for (const { row, player, msg, quest } of inOrderOfPlay(rows, (quest) => late.push(quest))) {
    const fault: Fault = (cause) => refuse(locate, ["messages", row], cause);
    if (player === "system") {
      recordSystem(game, board, quest, msg, fault);
    } else {
      game.enter(board.round, "talk");
      game.say(game.named(player, fault), msg);
    }
  }
  if (late.length > 0)
    game.note(`The last team proposed for quest ${late.join(", ")} is logged after it, and is shown before its vote.`);
  return game.close(board.winner);
}
