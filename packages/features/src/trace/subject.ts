import type { Deal, Transcript } from "@ceteris/engine";
import {
  branchName,
  type Cast,
  castOf,
  type PlaySpec,
  type StudySpec,
  stagedCast,
  stagedDeal,
} from "@ceteris/experiment";
import { InputError, NotFoundError, quote } from "@ceteris/input";
import { gameOf, kindOf, parentOf, replayById, runById, stagingBehind } from "@ceteris/runner";
import { type Database, findRun, loadGame, type Run } from "@ceteris/store";
import { z } from "zod";

/** Which play to trace: a game of a run, which is given by its name or its id, or one replay of that game. */
export interface Address {
  run: string;
  game: number;
  replay?: string;
}

/** A stored play, with all that it takes to put its players back at any position. */
export interface Subject {
  run: Run<PlaySpec>;
  deal: Deal;
  cast: Cast;
  transcript: Transcript;
  /** The first position to trace. All before a replay's fork belongs to the trace of its parent. */
  from: number;
  branch: string;
  /** The name of its trace's run. */
  traceName: string;
}

async function runAt(database: Database, key: string): Promise<Run<PlaySpec>> {
  const run =
    (z.guid().safeParse(key).success && (await findRun(database, { id: key }))) ||
    (await findRun(database, { name: key })) ||
    (await findRun(database, { name: `tournament:${key}` }));
  if (!run) throw new NotFoundError(`There is no study or tournament ${quote(key)}.`);
  return run as Run<PlaySpec>;
}

async function ofReplay(database: Database, game: Subject, number: number, id: string): Promise<Subject> {
  const replay = await replayById(database, id);
  const { unit } = replay;
  const owner = await runById<PlaySpec>(database, replay.runId);
  if (unit.gameNumber !== number || (owner.parentId ?? owner.id) !== game.run.id)
    throw new InputError(`replay: it is not a replay of game ${number} of ${quote(game.run.name)}.`);
  if (replay.status !== "done") throw new InputError("The replay has not finished, so it can't be traced yet.");
  const usual = owner.parentId ? castOf(owner.spec) : game.cast;
  const transcript = await parentOf(database, { gameId: unit.gameId, parentReplayId: id });
  const study = game.run.spec as StudySpec;
  const staging = await stagingBehind(database, study, transcript.seats, replay);
  // The survey at the fork is copied from the baseline. Against answers under another condition it would fake a shift.
  const probes = transcript.probes.filter(({ position }) => !(staging || unit.parentReplayId) || position > unit.fork);
  return {
    ...game,
    deal: staging ? stagedDeal(study, number, transcript.seats, staging) : game.deal,
    cast: stagedCast(usual, study, transcript.seats, staging),
    transcript: { ...transcript, probes },
    from: unit.fork,
    branch: branchName(number, { ...replay, unit: unit.name }),
    traceName: `trace:${game.run.id}/${id}`,
  };
}

export async function subjectAt(database: Database, { run: key, game, replay }: Address): Promise<Subject> {
  const run = await runAt(database, key);
  if (run.kind === "import")
    throw new InputError("An imported game can't be traced: its players are not here to be asked.");
  const { gameSetup } = kindOf(run);
  if (!gameSetup) throw new InputError(`${quote(run.name)} has no games of its own to trace.`);
  if (run.spec.scene)
    throw new InputError(
      `${quote(run.name)} is a scene, which has no hidden roles and so no beliefs to trace. To ask an agent something, add a question to "ask".`,
    );
  const { gameId, status } = await gameOf(database, run, game);
  const { deal, cast } = gameSetup(run.spec, game);
  if (!deal.game.beliefs)
    throw new InputError(`${deal.game.title} has no hidden roles, so there are no beliefs to trace.`);
  // Reading a trace plays the game's moves again, but builds no prompt.
  if (run.versions.rules !== deal.game.version)
    throw new InputError(
      `${quote(run.name)} was played under other rules, so only Ceteris ${run.versions.ceteris} can trace it.`,
    );
  if (status !== "done" && !replay) throw new InputError("The game has not finished, so it can't be traced yet.");
  const transcript = await loadGame(database, gameId);
  const subject = {
    run,
    deal,
    cast,
    transcript,
    from: 0,
    branch: branchName(game),
    traceName: `trace:${run.id}/${game}`,
  };
  return replay ? ofReplay(database, subject, game, replay) : subject;
}
