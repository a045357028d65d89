import type { Database } from "../database/open";
import { LEASE_SECONDS } from "../journal/holds";
import { findUnusedChunks } from "../journal/unused-chunks";
import { SHARES_BUDGET } from "./accounts";
import type { Run } from "./runs";

/** The tables whose `source_id` is a game's or a replay's, and so has no foreign key. */
const BY_SOURCE = ["utterances", "trust_scores", "votes"];

/** The games that these runs have and no other does. */
const OWN_GAMES = `SELECT game_id FROM run_games WHERE run_id = ANY ($1)
  EXCEPT SELECT game_id FROM run_games WHERE run_id <> ALL ($1)
  EXCEPT SELECT game_id FROM units WHERE run_id <> ALL ($1)`;

export interface Contents {
  games: number;
  replays: number;
  /** Whether a living process still has calls in flight for one of the runs. */
  isBusy: boolean;
}

export async function contentsOf({ query }: Database, runIds: string[]): Promise<Contents> {
  const [contents] = await query<Contents>(
    `SELECT (SELECT count(*)::int FROM (${OWN_GAMES}) own) AS games,
       (SELECT count(*)::int FROM replays WHERE run_id = ANY ($1) AND status = 'done') AS replays,
       EXISTS (SELECT FROM holds WHERE run_id = ANY ($1) AND open_usd > 0
         AND seen_at > clock_timestamp() - interval '${LEASE_SECONDS} seconds') AS "isBusy"`,
    [runIds],
  );
  return contents as Contents;
}

/**
 * Deletes a run and its follow-ups with all that only they use, whole or not at all. What it spent from its parent's
 * budget stays spent. False, with nothing deleted, if one of them is running or it has gained a follow-up.
 */
export async function deleteRuns(
  database: Database,
  run: Run,
  runIds: string[],
  keepRecord: boolean,
): Promise<boolean> {
  const deleteChunks = await findUnusedChunks(database.query, runIds);
  return database.transaction(async (query) => {
    // A journal that is being written holds this table before it holds a run's row, so the same order avoids a deadlock.
    await query("LOCK TABLE passages IN SHARE ROW EXCLUSIVE MODE");
    const now = await query<Pick<Run, "id" | "status">>(
      "SELECT id, status FROM runs WHERE id = ANY ($1) OR parent_id = ANY ($1) FOR UPDATE",
      [runIds],
    );
    if (now.length === 0) return true;
    if (now.some(({ id, status }) => status === "running" || !runIds.includes(id))) return false;
    await deleteChunks(query);
    await query(
      `UPDATE runs SET deleted_usd = runs.deleted_usd + gone.cost_usd, possible_usd = runs.possible_usd + gone.possible_usd
       FROM (SELECT * FROM runs WHERE id = $1 AND ${SHARES_BUDGET}) gone WHERE runs.id = gone.parent_id`,
      [run.id],
    );
    if (keepRecord)
      await query("INSERT INTO deleted_runs (id, name, plan_hash) VALUES ($1, $2, $3) ON CONFLICT (id) DO NOTHING", [
        run.id,
        run.name,
        run.plan?.hash,
      ]);
    const games = (await query<{ game_id: string }>(OWN_GAMES, [runIds])).map(({ game_id }) => game_id);
    for (const table of BY_SOURCE)
      await query(
        `DELETE FROM ${table} WHERE source_id = ANY ($2::uuid[] || ARRAY(SELECT id FROM replays WHERE run_id = ANY ($1)))`,
        [runIds, games],
      );
    for (const table of ["calls", "rewrites"]) await query(`DELETE FROM ${table} WHERE run_id = ANY ($1)`, [runIds]);
    await query("DELETE FROM runs WHERE id = ANY ($1)", [runIds]);
    await query("DELETE FROM games WHERE id = ANY ($1)", [games]);
    return true;
  });
}
