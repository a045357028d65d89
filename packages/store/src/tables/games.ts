import { begin, type Deal, type Result, segmentFrom, type Transcript } from "@ceteris/engine";
import { branchName, checkpointOf, type PlannedUnit } from "@ceteris/experiment";
import { batchedRead } from "../database/batched";
import { insertRows } from "../database/insert-rows";
import type { Database } from "../database/open";
import { guardedUpdate } from "./guarded";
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

const readEntry = batchedRead<{ run: string; number: number }, Pick<GameEntry, "gameId" | "status">>(
  { run: "uuid", number: "int" },
  'SELECT game_id AS "gameId", status FROM run_games WHERE run_id = given.run AND number = given.number',
);

/** The id of one of a run's games, if it has yet to be played. */
export async function waitingGame({ query }: Database, run: string, number: number): Promise<string | undefined> {
  const [entry] = await readEntry(query, { run, number });
  return entry?.status === "waiting" ? entry.gameId : undefined;
}

const readGame = batchedRead<{ id: string }, Transcript>(
  { id: "uuid" },
  "SELECT seats, steps, events, probes, result FROM games WHERE id = given.id",
);

export async function loadGame({ query }: Database, gameId: string): Promise<Transcript> {
  const [game] = await readGame(query, { id: gameId });
  if (!game) throw new Error(`The game ${gameId} is missing from the database.`);
  return game;
}

const addRound = guardedUpdate(
  "games",
  "rounds = given.rounds, steps = given.steps, events = given.events, probes = given.probes, result = given.result",
  "stored.id = given.id AND stored.rounds < given.rounds",
);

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
  await addRound(query, {
    given: { id: gameId, rounds: round, steps, events, probes, result },
    rows: {
      ...transcriptRows(
        gameId,
        segmentFrom(
          transcript,
          steps.findIndex((step) => step.round === round),
        ),
      ),
      checkpoints: position < 0 ? [] : [{ game_id: gameId, round, position }],
      units,
      replays,
    },
  });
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

const endGame = guardedUpdate(
  "run_games",
  "status = 'done'",
  "stored.run_id = given.run_id AND stored.number = given.number AND stored.status <> 'done'",
);

/** Stores all the units of a borrowed game, and gives the ids of the replays to run. */
export async function saveUnits(
  { query }: Database,
  owner: UnitOwner,
  planned: readonly PlannedUnit[],
): Promise<string[]> {
  const { jobs, ...rows } = unitRows(owner, planned);
  await endGame(query, { given: { run_id: owner.runId, number: owner.number }, rows });
  return jobs;
}

export async function finishGame({ query }: Database, runId: string, number: number): Promise<void> {
  await endGame(query, { given: { run_id: runId, number } });
}
