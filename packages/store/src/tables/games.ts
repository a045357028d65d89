import { begin, type Deal, type Result, stretchFrom, type Transcript } from "@ceteris/engine";
import { branchName, checkpointOf, type PlannedUnit } from "@ceteris/study";
import { insertRows, storableJson } from "../database/insert-rows";
import type { Database } from "../database/open";
import { writeGuarded } from "./guarded";
import { idWithin } from "./ids";
import { transcriptRows } from "./transcript-rows";
import { type JobStatus, type UnitOwner, unitRows } from "./units";

/** A game of a run, without its transcript. */
export interface GameEntry {
  number: number;
  gameId: string;
  status: JobStatus;
  error: string | null;
  /** The last round that is stored whole; -1 before the first. */
  rounds: number;
  result: Result | null;
  units: number;
  replays: number;
}

/** Deals the run's games that it does not have yet. */
export async function dealGames(
  database: Database,
  runId: string,
  count: number,
  dealOf: (number: number) => Deal,
): Promise<void> {
  const dealt = await database.prisma.runGame.count({ where: { runId } });
  const fresh = Array.from({ length: Math.max(0, count - dealt) }, (_, index) => {
    const number = dealt + index + 1;
    const id = idWithin(runId, branchName(number));
    const deal = dealOf(number);
    const { seats, steps, events, probes } = begin(deal).transcript;
    const game = {
      id,
      game: deal.game.name,
      rules_version: deal.game.version,
      options: deal.options,
      seed: deal.seed,
      seats,
      steps,
      events,
      probes,
    };
    return { game, entry: { run_id: runId, number, game_id: id } };
  });
  if (fresh.length === 0) return;
  await database.transaction(async (query) => {
    await insertRows(
      query,
      "games",
      fresh.map(({ game }) => game),
    );
    await insertRows(
      query,
      "run_games",
      fresh.map(({ entry }) => entry),
    );
  });
}

export function listGames({ query }: Database, runId: string, from: number, count: number): Promise<GameEntry[]> {
  return query<GameEntry>(
    `SELECT e.number, e.game_id AS "gameId", e.status, e.error, g.rounds, g.result,
       (SELECT count(*)::int FROM units u WHERE u.run_id = $1 AND u.game_number = e.number) AS units,
       (SELECT count(*)::int FROM units u JOIN replays r ON r.unit_id = u.id
        WHERE u.run_id = $1 AND u.game_number = e.number AND r.status = 'done') AS replays
     FROM run_games e JOIN games g ON g.id = e.game_id WHERE e.run_id = $1 AND e.number >= $2 AND e.number < $2 + $3 ORDER BY e.number`,
    [runId, from, count],
  );
}

export async function loadGame({ query }: Database, gameId: string): Promise<Transcript> {
  const [game] = await query<Transcript>("SELECT seats, steps, events, probes, result FROM games WHERE id = $1", [
    gameId,
  ]);
  if (!game) throw new Error(`The game ${gameId} is missing from the database.`);
  return game;
}

/** Stores a baseline's round with its checkpoint and units, and gives the ids of the replays to run. */
export async function saveRound(
  { query }: Database,
  owner: UnitOwner,
  transcript: Transcript,
  round: number,
  planned: readonly PlannedUnit[],
): Promise<string[]> {
  const { gameId } = owner;
  const { steps, events, probes, result } = transcript;
  const position = checkpointOf(transcript, round);
  const { units, replays, jobs } = unitRows(owner, planned);
  await writeGuarded(
    query,
    "UPDATE games SET rounds = $2, steps = $3, events = $4, probes = $5, result = $6 WHERE id = $1 AND rounds < $2 RETURNING id",
    [gameId, round, storableJson(steps), storableJson(events), storableJson(probes), result && storableJson(result)],
    {
      ...transcriptRows(
        gameId,
        stretchFrom(
          transcript,
          steps.findIndex((step) => step.round === round),
        ),
      ),
      checkpoints: position < 0 ? [] : [{ game_id: gameId, round, position }],
      units,
      replays,
    },
  );
  return jobs;
}

/** The run that played one of this run's games, and so holds its calls; undefined if that run is not here. */
export async function playerOfGame({ query }: Database, runId: string, number: number): Promise<string | undefined> {
  const holders = await query<{ runId: string; gameId: string }>(
    `SELECT run_id AS "runId", game_id AS "gameId" FROM run_games
     WHERE number = $2 AND game_id = (SELECT game_id FROM run_games WHERE run_id = $1 AND number = $2)`,
    [runId, number],
  );
  return holders.find((holder) => idWithin(holder.runId, branchName(number)) === holder.gameId)?.runId;
}

/** Gives a run the first `count` games of another, which has played them. */
export async function borrowGames({ query }: Database, runId: string, sourceId: string, count: number): Promise<void> {
  await query(
    `INSERT INTO run_games (run_id, number, game_id) SELECT $1, number, game_id FROM run_games
     WHERE run_id = $2 AND number <= $3 ON CONFLICT DO NOTHING`,
    [runId, sourceId, count],
  );
}

/** Stores all the units of a borrowed game, and gives the ids of the replays to run. */
export async function saveUnits(
  { query }: Database,
  owner: UnitOwner,
  planned: readonly PlannedUnit[],
): Promise<string[]> {
  const { jobs, ...rows } = unitRows(owner, planned);
  const guard =
    "UPDATE run_games SET status = 'done' WHERE run_id = $1 AND number = $2 AND status <> 'done' RETURNING number";
  await writeGuarded(query, guard, [owner.runId, owner.number], rows);
  return jobs;
}

export async function finishGame({ prisma }: Database, runId: string, number: number): Promise<void> {
  await prisma.runGame.updateMany({ where: { runId, number }, data: { status: "done" } });
}
