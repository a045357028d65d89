import { readdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError, readText } from "@ceteris/input";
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

/** What a path holds. */
export interface FoundLogs {
  games: LoggedGame[];
  /** A folder's files that are no logs. */
  skipped: string[];
  /** For each of a folder's logs that can't be read, its place and the cause. */
  broken: string[];
}

async function search(folder: string, found: FoundLogs): Promise<void> {
  const own = await llmafiaIn(folder);
  if (own) {
    found.games.push(own);
    return;
  }
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !name.startsWith("."));
  for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))) {
    const path = join(folder, entry.name);
    try {
      const game = !entry.isDirectory() && MAY_BE_LOG.test(entry.name) && detectLog(await load(path));
      if (entry.isDirectory()) await search(path, found);
      else if (game) found.games.push(game);
      else found.skipped.push(path);
    } catch (error) {
      // One broken log keeps none of the others from being read.
      if (!(error instanceof InputError)) throw error;
      found.broken.push(error.message);
    }
  }
}

/** The game in a file, or every game in and below a folder. */
export async function findLogs(path: string): Promise<FoundLogs> {
  if (!(await stat(path).catch(() => null))?.isDirectory()) {
    const file = await load(path);
    const game = detectLog(file) ?? (await llmafiaIn(dirname(path))) ?? readLog([file]);
    return { games: [game], skipped: [], broken: [] };
  }
  const found: FoundLogs = { games: [], skipped: [], broken: [] };
  await search(path, found);
  if (found.games.length + found.broken.length === 0)
    throw new InputError(`${path} holds no game logs, and is not a folder that an export wrote.`);
  return found;
}
