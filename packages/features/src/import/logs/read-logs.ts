import { hash } from "node:crypto";
import { basename, dirname } from "node:path";
import { eventsOf, type GameEvent, type Transcript } from "@ceteris/engine";
import { z } from "zod";
import { isAiwolf, readAiwolf } from "./aiwolf";
import { isAvalonNlu, readAvalonNlu } from "./avalon-nlu";
import { isKaggle, readKaggle } from "./kaggle";
import { isLlmafiaFile, LLMAFIA_FILES, readLlmafia } from "./llmafia";
import { recordingSchema } from "./recorder";
import { faultAt, type LogFile, parseJson } from "./source";
import { isWerewolfArena, readWerewolfArena } from "./werewolf-arena";

/** Real Kaggle episodes, the largest logs, take about 5 MB. */
export const LOG_BYTES = 32 * 1024 * 1024;

/** A game that another program recorded. */
export const loggedGameSchema = recordingSchema.extend({
  file: z.string(),
  format: z.enum(["aiwolf", "werewolf-arena", "kaggle", "llmafia", "avalon-nlu"]),
  game: z.enum(["werewolf", "mafia", "avalon"]),
});
export type LoggedGame = z.output<typeof loggedGameSchema>;

export const logCountsSchema = z.object({
  players: z.number(),
  utterances: z.number().describe("Public ones."),
  votes: z.number().describe("Binding public ones."),
  winner: z.string().nullable().describe("Null if the game is unfinished."),
});
export type LogCounts = z.output<typeof logCountsSchema>;

const JSON_FORMATS = [
  { format: "kaggle", game: "werewolf", fits: isKaggle, read: readKaggle },
  { format: "werewolf-arena", game: "werewolf", fits: isWerewolfArena, read: readWerewolfArena },
  { format: "avalon-nlu", game: "avalon", fits: isAvalonNlu, read: readAvalonNlu },
] as const;

/** Null if the file is in none of the formats. A broken file of one of them is refused. */
export function detectLog(file: LogFile): LoggedGame | null {
  if (!/^\s*\{/.test(file.text))
    return isAiwolf(file.text) ? { file: file.path, format: "aiwolf", game: "werewolf", ...readAiwolf(file) } : null;
  const json = parseJson(file);
  const found = JSON_FORMATS.find(({ fits }) => fits(json.value as object));
  return found ? { file: file.path, format: found.format, game: found.game, ...found.read(json) } : null;
}

/** One game, from its file or from the files of its LLMafia folder. */
export function readLog(files: readonly [LogFile, ...LogFile[]]): LoggedGame {
  const [first] = files;
  const folder = dirname(first.path);
  const alone = files.length === 1 ? detectLog(first) : null;
  if (alone) return alone;
  if (files.every(({ path }) => dirname(path) === folder && isLlmafiaFile(basename(path)))) {
    const file = folder === "." ? first.path : folder;
    const byName = new Map(files.map((each) => [basename(each.path), each]));
    return { file, format: "llmafia", game: "mafia", ...readLlmafia(file, byName) };
  }
  if (files.length > 1)
    faultAt(first.path)(`a game is one file, or these files of one LLMafia folder: ${LLMAFIA_FILES.join(", ")}.`);
  if (first.text.trim() === "") faultAt(first.path)("the file is empty.");
  return faultAt(`${first.path}, line 1`)(
    "this is no log of AIWolf, Werewolf Arena (game_complete.json or game_partial.json), Kaggle Werewolf or Avalon-NLU, and no LLMafia folder.",
  );
}

export function publicEvents({ events }: Pick<Transcript, "events">): GameEvent[] {
  return events.filter(({ audience }) => audience === "all");
}

export function countsOf(transcript: Transcript): LogCounts {
  const events = publicEvents(transcript);
  return {
    players: transcript.seats.length,
    utterances: eventsOf(events, "said").length,
    votes: eventsOf(events, "voted").length,
    winner: transcript.result?.winners[0] ?? null,
  };
}

/**
 * What makes two logs the same game: who played, all that they said and did, and who won. It holds neither the file's
 * bytes, nor the order of its keys, nor our own narration, so a copy saved otherwise gives the same, now and later.
 */
export function fingerprintOf({ format, transcript, playedBy }: LoggedGame): string {
  const { seats, events, result } = transcript;
  const nameOf = (id: string | null): string | null => seats.find(({ seat }) => seat === id)?.name ?? id;
  const players = seats.map(({ seat, name, role }) => [name, role, playedBy[seat]]);
  const talk = eventsOf(events, "said").map(({ seat, text }) => [nameOf(seat), text]);
  const moves = [...eventsOf(events, "voted"), ...eventsOf(events, "acted")].map(({ type, seat, target }) => [
    type,
    nameOf(seat),
    nameOf(target),
  ]);
  return hash("sha256", JSON.stringify([format, players.sort(), talk, moves.sort(), result?.winners]).normalize());
}
