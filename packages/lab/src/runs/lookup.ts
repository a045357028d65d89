import type { Transcript } from "@ceteris/engine";
import type { Database } from "@ceteris/store";
import {
  findReplay,
  findRun,
  type GameEntry,
  listGames,
  loadGame,
  loadReplay,
  type Run,
  type RunOf,
  type StoredReplay,
  type StoredUnit,
} from "@ceteris/store/tables";
import { quote } from "@ceteris/study";
import { NotFoundError } from "../errors";

export async function studyNamed(database: Database, name: string): Promise<RunOf<"study">> {
  const run = await findRun(database, { name });
  if (run?.kind !== "study") throw new NotFoundError(`There is no study named ${quote(name)}.`);
  return run;
}

export async function runById(database: Database, id: string): Promise<Run> {
  const run = await findRun(database, { id });
  if (!run) throw new NotFoundError(`There is no run ${id}.`);
  return run;
}

export async function whatIfById(database: Database, id: string): Promise<RunOf<"what-if">> {
  const run = await findRun(database, { id });
  if (run?.kind !== "what-if") throw new NotFoundError(`There is no what-if ${id}.`);
  return run;
}

export async function gameOf(database: Database, run: Run, number: number): Promise<GameEntry> {
  const [game] = await listGames(database, run.id, number, 1);
  if (!game) throw new NotFoundError(`${quote(run.name)} has no game ${number}.`);
  return game;
}

export async function replayById(database: Database, id: string): Promise<StoredReplay> {
  const replay = await findReplay(database, id);
  if (!replay) throw new NotFoundError(`There is no replay ${id}.`);
  return replay;
}

/** What a unit's replays fork from: its baseline game, or for some what-ifs another replay. */
export async function parentOf(
  database: Database,
  unit: Pick<StoredUnit, "gameId" | "parentReplayId">,
): Promise<Transcript> {
  if (!unit.parentReplayId) return loadGame(database, unit.gameId);
  const replay = await replayById(database, unit.parentReplayId);
  const transcript = await loadReplay(database, replay, await parentOf(database, replay.unit));
  if (!transcript) throw new NotFoundError(`The replay ${replay.id} has not finished.`);
  return transcript;
}
