import { parseInput, quote, refuse } from "@ceteris/input";
import { z } from "zod";
import { type Fault, Recorder, type Recording } from "./recorder";
import { faultAt, type LogFile, linesOf, parseJson } from "./source";
import { proposeAttack, voteAgainst } from "./village";

const CONFIG = "config.json";
const ANNOUNCEMENTS = "public_manager_chat.txt";
const DAYTIME = "public_daytime_chat.txt";
const NIGHTTIME = "public_nighttime_chat.txt";
const WINNER = "who_wins.txt";

/** All that is read of a game's folder. Its other files can hold the players' real names. */
export const LLMAFIA_FILES = [CONFIG, ANNOUNCEMENTS, DAYTIME, NIGHTTIME, WINNER] as const;
export type LlmafiaFiles = typeof LLMAFIA_FILES;

export function isLlmafiaFile(name: string): boolean {
  return LLMAFIA_FILES.some((known) => known === name);
}

const HOST = "Game-Manager";
const DAY_SECONDS = 86_400;
const WINNERS = new Map([
  ["Mafia wins!", "mafia"],
  ["Bystanders win!", "bystanders"],
]);

const configSchema = z.object({
  players: z.array(
    z.object({
      name: z.string(),
      is_mafia: z.boolean(),
      is_llm: z.boolean().default(false),
      llm_config: z.object({ model_name: z.string().optional() }).nullish(),
    }),
  ),
});

interface Message {
  seconds: number;
  name: string;
  text: string;
  fault: Fault;
}

type Phase = "day" | "night";

function messagesOf(file: LogFile | undefined): Message[] {
  return (file ? linesOf(file) : []).map(({ text: line, fault }) => {
    const [, hours, minutes, seconds, name = "", text = ""] =
      /^\[(\d\d):(\d\d):(\d\d)\] ([^:]+):(?: (.*))?$/s.exec(line) ??
      fault(`expected "[HH:MM:SS] Name: text", and found ${quote(line)}.`);
    return { seconds: 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds), name, text, fault };
  });
}

/**
 * Cuts a chat into sittings: talk, the call to vote and the votes. Players' lines can't be placed by their times,
 * which come from their own programs and may be long before the host passed them on.
 */
function sittingsOf(chat: readonly Message[]): Message[][] {
  const sittings: Message[][] = [];
  for (const [index, message] of chat.entries()) {
    const isVote = message.name === HOST && message.text.includes(" voted for ");
    if (index === 0 || (chat[index - 1]?.name === HOST && !isVote)) sittings.push([]);
    sittings.at(-1)?.push(message);
  }
  return sittings;
}

function recordChat(game: Recorder, round: number, phase: Phase, { name, text, fault }: Message): void {
  const audience = phase === "day" ? "all" : game.living("mafia");
  game.enter(round, phase === "night" ? "night" : name === HOST ? "vote" : "talk");
  const [, voter, target = ""] = /^(.+?) voted for (.+)$/.exec(text) ?? [];
  if (name !== HOST) game.say(game.named(name, fault), text, audience);
  else if (!voter) game.tell(audience, text, "announcement");
  else (phase === "day" ? voteAgainst : proposeAttack)(game, game.named(voter, fault), game.named(target, fault));
}

/** Weaves the two chats into the host's announcements, by the host's own clock, which may pass midnight. */
function recordPlay(game: Recorder, announcements: readonly Message[], chats: Record<Phase, Message[][]>): void {
  const start = announcements[0]?.seconds ?? 0;
  const elapsed = (message: Message | undefined): number =>
    message ? (message.seconds - start + DAY_SECONDS) % DAY_SECONDS : DAY_SECONDS;
  let [round, phase]: [number, Phase] = [0, "night"];
  function catchUp(room: Phase, until: number): void {
    const sittings = chats[room];
    while (sittings[0] && elapsed(sittings[0].find(({ name }) => name === HOST)) <= until)
      for (const message of sittings.shift() ?? []) recordChat(game, round, room, message);
  }
  for (const announcement of announcements) {
    const { text, fault } = announcement;
    catchUp(phase, elapsed(announcement));
    const [, out] = /^(.+?) was voted out\b/.exec(text) ?? [];
    // A host that is restarted announces the same day again.
    if (text.startsWith("Now it's Daytime")) [round, phase] = [phase === "day" ? round : round + 1, "day"];
    if (text.startsWith("Now it's Nighttime")) phase = "night";
    game.enter(round, phase === "night" ? "night" : out ? "vote" : "talk");
    if (out) game.remove(game.named(out, fault), phase === "day" ? "executed" : "killed", true);
    else game.tell("all", text, "announcement");
  }
  for (const room of [phase, "day", "night"] as const) catchUp(room, DAY_SECONDS);
}

function winnerOf(file: LogFile | undefined): string | null {
  const [line] = file ? linesOf(file) : [];
  if (!line) return null;
  const known = [...WINNERS.keys()].map(quote).join(" or ");
  const bare = (text: string): string => text.toLowerCase().replace(/s?[!.\s]*$/, "");
  const [, winner] = [...WINNERS].find(([words]) => bare(words) === bare(line.text)) ?? [];
  return winner ?? line.fault(`expected ${known}, and found ${quote(line.text)}.`);
}

/** `files` are by their names within the folder. */
export function readLlmafia(folder: string, files: ReadonlyMap<string, LogFile>): Recording {
  const needed = (name: string): LogFile =>
    files.get(name) ?? faultAt(folder)(`${name} is missing. Give the whole folder of an LLMafia game.`);
  const { value, locate } = parseJson(needed(CONFIG));
  const players = parseInput(configSchema, value, locate).players.map(({ name, is_mafia, is_llm, llm_config }) => ({
    name,
    ...(is_mafia ? { role: "mafia", camp: "mafia" } : { role: "bystander", camp: "bystanders" }),
    playedBy: is_llm ? (llm_config?.model_name ?? "a model") : "people",
  }));
  const game = new Recorder(players, "mafia", (cause) => refuse(locate, ["players"], cause));
  const [day, night] = [messagesOf(needed(DAYTIME)), messagesOf(files.get(NIGHTTIME))];
  recordPlay(game, messagesOf(needed(ANNOUNCEMENTS)), { day: sittingsOf(day), night: sittingsOf(night) });

  for (const name of [NIGHTTIME, WINNER]) if (!files.has(name)) game.note(`The folder had no ${name}.`);
  const talk = day.filter(({ name }) => name !== HOST).map(({ seconds, name, text }) => `${seconds} ${name}: ${text}`);
  const repeats = talk.length - new Set(talk).size;
  if (repeats > 0)
    game.note(
      `${repeats} of its ${talk.length} public lines repeat an earlier one, to the second, as they do when the game's host is restarted. They are kept, so counts and measures include them.`,
    );
  return game.close(winnerOf(files.get(WINNER)));
}
