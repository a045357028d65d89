import type { Deal, Transcript } from "@ceteris/engine";
import { InputError } from "@ceteris/models";
import type { Database } from "@ceteris/store";
import { findRun, type Run } from "@ceteris/store/tables";
import { branchName, type Cast, quote } from "@ceteris/study";
import { z } from "zod";
import { NotFoundError } from "../errors";
import { gameOf, parentOf, replayById } from "../runs/lookup";
import { checkResumable } from "../runs/readiness";
import { type PlayingRun, playsGames, tableAt } from "../runs/tables";

/** Which play to trace: a game of a run, which is given by its name or its id, or one replay of that game. */
export interface Address {
  run: string;
  game: number;
  replay?: string;
}

/** A stored play, with all that it takes to put its players back at any position. */
export interface Subject {
  run: PlayingRun;
  deal: Deal;
  cast: Cast;
  transcript: Transcript;
  /** The first position to trace. All before a replay's fork belongs to the trace of its parent. */
  from: number;
  branch: string;
  /** The name of its trace's run. */
  traceName: string;
}

async function runAt(database: Database, key: string): Promise<Run> {
  const run =
    (z.guid().safeParse(key).success && (await findRun(database, { id: key }))) ||
    (await findRun(database, { name: key }));
  if (!run) throw new NotFoundError(`There is no study, tournament or other run ${quote(key)}.`);
  return run;
}

export async function subjectAt(database: Database, { run: key, game, replay: replayId }: Address): Promise<Subject> {
  const run = await runAt(database, key);
  if (run.kind === "import")
    throw new InputError("An imported game can't be traced: its players are not here to be asked.");
  if (!playsGames(run)) throw new InputError(`${quote(run.name)} has no games of its own to trace.`);
  const { gameId, status } = await gameOf(database, run, game);
  const { deal, cast } = tableAt(run, game);
  if (!deal.game.beliefs)
    throw new InputError(`${deal.game.title} has no hidden roles, so there are no beliefs to trace.`);
  checkResumable(run);

  const replay = replayId === undefined ? null : await replayById(database, replayId);
  if (replay && replay.unit.gameId !== gameId)
    throw new InputError(`replay: it is not a replay of game ${game} of ${quote(run.name)}.`);
  if ((replay?.status ?? status) !== "done")
    throw new InputError(`The ${replay ? "replay" : "game"} has not finished, so it can't be traced yet.`);
  return {
    run,
    deal,
    cast: (info) =>
      replay?.listener && info.seat !== replay.unit.speaker ? { ...cast(info), model: replay.listener } : cast(info),
    transcript: await parentOf(database, { gameId, parentReplayId: replay?.id ?? null }),
    from: replay?.unit.fork ?? 0,
    branch: branchName(game, replay ? { ...replay, unit: replay.unit.name } : undefined),
    traceName: `trace:${run.id}/${replay?.id ?? game}`,
  };
}
