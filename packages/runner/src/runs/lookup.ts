import type { Transcript } from "@ceteris/engine";
import { InputError, NotFoundError, quote } from "@ceteris/input";
import {
  type Database,
  findReplay,
  findRun,
  type GameEntry,
  listGames,
  loadGame,
  loadReplay,
  type Run,
  type RunSpec,
  type StoredReplay,
  type StoredUnit,
} from "@ceteris/store";
import { z } from "zod";
import { idPath } from "../api/requests";
import { routesBelow } from "../api/route";

export function runById<Spec = RunSpec>(database: Database, id: string): Promise<Run<Spec>> {
  return runOfKind(database, { id }, `run ${id}`);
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

/** What a unit's replays fork from: its baseline game, or in some runs another replay. */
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

/** The run at `where`, which may name its kind. `what` ends the sentence "There is no …". */
export async function runOfKind<Spec>(
  database: Database,
  where: Parameters<typeof findRun>[1],
  what: string,
): Promise<Run<Spec>> {
  const run = await findRun<Spec>(database, where);
  if (!run) throw new NotFoundError(`There is no ${what}.`);
  return run;
}

/** A run's name without the kind before it. A study's has none. */
export function ownName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** A run of any kind, by its id, its whole name, or its name without the kind before it, as `sides` for `tournament:sides`. */
export async function runNamed(database: Database, key: string): Promise<Run> {
  const isId = z.guid().safeParse(key).success;
  const exact = (isId && (await findRun(database, { id: key }))) || (await findRun(database, { name: key }));
  if (exact) return exact;
  const names = (await database.prisma.run.findMany({ select: { name: true } })).map(({ name }) => name);
  const [name, ...others] = names.filter((each) => ownName(each) === key);
  if (others.length > 0) throw new InputError(`${quote(key)} could be ${[name, ...others].join(" or ")}. Say which.`);
  if (!name) throw new NotFoundError(`There is no run ${quote(key)}. "ceteris list" shows them all.`);
  return runNamed(database, name);
}

/** Whether a run owns the replay with this id, if there is one. */
export async function ownsReplay(database: Database, run: Run, id?: string | null): Promise<boolean> {
  return run.parentId !== null && Boolean(id) && (await findReplay(database, id as string))?.runId === run.id;
}

export const ofRun = routesBelow(idPath, (database, { id }) => runById(database, id));
