import { readdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "@ceteris/models";
import { readText } from "../files/read-text";
import { isLlmafiaFile } from "./llmafia";
import { detectLog, LOG_BYTES, type LoggedGame, readLog } from "./read-logs";
import type { LogFile } from "./source";

/** Werewolf Arena's game_logs.json holds only its prompts, and can be past the limit of size. */
const MAY_BE_LOG = /^(?!game_logs\.json$).*\.(log|json)$/i;

async function load(path: string): Promise<LogFile> {
  return { path, text: await readText(path, LOG_BYTES) };
}

function unreadable(folder: string): never {
  throw new InputError(`Can't read the folder ${folder}.`);
}

/** The folder's game, if it is LLMafia's. Many folders have a config.json, so that alone is no sign. */
async function llmafiaIn(folder: string): Promise<LoggedGame | null> {
  const names = (await readdir(folder).catch(() => unreadable(folder))).filter(isLlmafiaFile);
  if (!names.some((name) => name.endsWith(".txt"))) return null;
  const files = await Promise.all(names.map((name) => load(join(folder, name))));
  return { ...readLog(files as [LogFile, ...LogFile[]]), file: folder };
}

async function search(folder: string, onSkip: (path: string) => void): Promise<LoggedGame[]> {
  const own = await llmafiaIn(folder);
  if (own) return [own];
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !name.startsWith("."));
  const games: LoggedGame[] = [];
  for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      games.push(...(await search(path, onSkip)));
      continue;
    }
    const game = MAY_BE_LOG.test(entry.name) ? detectLog(await load(path)) : null;
    if (game) games.push(game);
    else onSkip(path);
  }
  return games;
}

/** The game in a file, or every game in and below a folder. `onSkip` hears of the folder's other files. */
export async function findLogs(path: string, onSkip: (path: string) => void): Promise<LoggedGame[]> {
  if (!(await stat(path).catch(() => null))?.isDirectory()) {
    const file = await load(path);
    return [detectLog(file) ?? (await llmafiaIn(dirname(path))) ?? readLog([file])];
  }
  const games = await search(path, onSkip);
  if (games.length === 0)
    throw new InputError(`${path} holds no game logs, and is not a folder that "ceteris export" wrote.`);
  return games;
}
