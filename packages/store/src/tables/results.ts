import {
  type ConditionId,
  conditionOf,
  type OutcomeRow,
  type StudySpec,
  speakerNameIn,
  unitInCluster,
} from "@ceteris/experiment";
import { z } from "zod";
import type { Database } from "../database/open";
import { clustersOfRun } from "./clusters";
import { type StoredRow, withLosses } from "./losses";
import { SAME_REWRITE } from "./rewrites";

/** How far a run has got. */
export interface Tally {
  gamesDone: number;
  gamesFailed: number;
  units: number;
  gamesWithUnits: number;
  replays: number;
  replaysDone: number;
  replaysFailed: number;
  /** Replays planned in games that are done. */
  replaysOfDoneGames: number;
  callsOfDoneReplays: number;
  tasks: number;
  tasksDone: number;
  tasksFailed: number;
  /** A failed job's error. */
  error: string | null;
}

export async function tallyRun({ query }: Database, runId: string): Promise<Tally> {
  const [tally] = await query<Tally>(
    `SELECT g.done AS "gamesDone", g.failed AS "gamesFailed", n.units, n.games AS "gamesWithUnits",
       r.planned AS replays, r.done AS "replaysDone", r.failed AS "replaysFailed", r.calls AS "callsOfDoneReplays",
       r.planned - (SELECT count(*)::int FROM run_games e JOIN units u ON u.run_id = e.run_id AND u.game_number = e.number
         JOIN replays ON unit_id = u.id WHERE e.run_id = $1 AND e.status <> 'done') AS "replaysOfDoneGames",
       t.planned AS tasks, t.done AS "tasksDone", t.failed AS "tasksFailed", coalesce(g.error, r.error, t.error) AS error
     FROM (SELECT count(*) FILTER (WHERE status = 'done')::int AS done, count(*) FILTER (WHERE status = 'failed')::int AS failed,
             min(error) FILTER (WHERE status = 'failed') AS error FROM run_games WHERE run_id = $1) g,
          (SELECT count(*)::int AS units, count(DISTINCT game_number)::int AS games FROM units WHERE run_id = $1) n,
          (SELECT count(*)::int AS planned, count(*) FILTER (WHERE status = 'done')::int AS done,
             count(*) FILTER (WHERE status = 'failed')::int AS failed,
             min(error) FILTER (WHERE status = 'failed') AS error FROM tasks WHERE run_id = $1) t,
          (SELECT count(*)::int AS planned, count(*) FILTER (WHERE status = 'done')::int AS done,
             count(*) FILTER (WHERE status = 'failed')::int AS failed, coalesce(sum(calls), 0)::int AS calls,
             min(error) FILTER (WHERE status = 'failed') AS error FROM replays WHERE run_id = $1) r`,
    [runId],
  );
  return tally as Tally;
}

type CrossedRow = StoredRow & ConditionId & { number: number; day: number; speaker: string };

function withLevels(spec: StudySpec, { listenerModel, condition, speaker, ...row }: CrossedRow): StoredRow {
  if (!spec.factors) return row;
  const played = conditionOf(spec, { listenerModel, condition });
  const speakerName = speakerNameIn(played, spec.seed, { number: row.number, round: row.day, speaker });
  return { ...row, ...(condition && { levels: played.levels }), ...(speakerName && { speakerName }) };
}

/** One row for each replay that has finished or kept failing. The player stands for the listeners where no models are compared. */
export async function outcomeRows(
  database: Database,
  { id, spec }: { id: string; spec: StudySpec },
): Promise<OutcomeRow[]> {
  const stored = await database.query<CrossedRow>(
    `SELECT u.game_number::text AS game, u.game_number AS number, u.name AS unit, r.arm, r.replicate, coalesce(nullif(r.listener, ''), $2) AS model,
       u.role, u.camp, u.round AS day, r.forked_fallbacks AS fallbacks, r.outcomes, r.listener AS "listenerModel", r.condition, u.speaker,
       CASE WHEN coalesce((r.outcomes->>'lost_answers')::float, r.invalid_answers) > 0 THEN r.id END AS lossy
     FROM replays r JOIN units u ON u.id = r.unit_id WHERE r.run_id = $1 AND r.status <> 'waiting'
     ORDER BY u.game_number, u.round, u.speaker COLLATE "C", r.listener COLLATE "C", r.condition COLLATE "C", r.arm COLLATE "C", r.replicate`,
    [id, spec.models.player],
  );
  const rows = (await withLosses(
    database,
    spec,
    stored.map((row) => withLevels(spec, row)),
  )) as (OutcomeRow & { number: number })[];
  const clusters = await clustersOfRun(database, { id, spec });
  if (spec.scene)
    return rows.map(({ role, camp, day, ...row }) => ({ ...row, game: String(clusters[row.number - 1]) }));
  return rows.map((row) => {
    const cluster = clusters[row.number - 1] as number;
    return { ...row, game: String(cluster), unit: unitInCluster(row.unit, row.number, cluster) };
  });
}

export const armTotalsSchema = z.object({
  arm: z.string(),
  replays: z.number(),
  unitsLeftOut: z.number().describe("Units whose forked turn had nothing that this arm would rewrite."),
  rewrites: z.number(),
  fallbacks: z.number(),
  tokensChanged: z.number().nullable().describe("The mean share of tokens changed, in rewrites that were delivered."),
  calls: z.number(),
  invalidAnswers: z.number(),
  rerun: z.number().describe("Replays that failed at least once, and then finished."),
  failed: z.number().describe("Replays that kept failing, and so lost every answer."),
});
export type ArmTotals = z.output<typeof armTotalsSchema>;

/** A count of an arm's rewrites, in which one that conditions share counts once. Without conditions the replays' own counts do. */
function countOnce(column: string, where: string): string {
  return `CASE WHEN bool_or(listener <> '' OR condition <> '') THEN (
    SELECT count(*) FROM (SELECT DISTINCT ${SAME_REWRITE} FROM rewrites w JOIN replays r ON r.id = w.replay_id
      WHERE w.run_id = $1 AND w.arm = a.arm AND ${where}) once
  ) ELSE coalesce(sum(${column}), 0) END::int AS ${column}`;
}

export function armTotals({ query }: Database, runId: string, arms: readonly string[]): Promise<ArmTotals[]> {
  return query(
    `SELECT a.arm, r.*,
       (SELECT count(*)::int FROM units WHERE run_id = $1 AND left_out ? a.arm) AS "unitsLeftOut",
       (SELECT round(avg((tokens_changed * 1e15::float)::bigint) / 1e15, 9)::float FROM rewrites
        WHERE run_id = $1 AND arm = a.arm AND verdict <> 'fallback') AS "tokensChanged"
     FROM unnest($2::text[]) WITH ORDINALITY a(arm, place), LATERAL (
       SELECT count(*) FILTER (WHERE status = 'done')::int AS replays, count(*) FILTER (WHERE status = 'failed')::int AS failed,
         count(*) FILTER (WHERE status = 'done' AND failures > 0)::int AS rerun,
         ${countOnce("rewrites", "true")}, ${countOnce("fallbacks", "w.verdict = 'fallback'")},
         coalesce(sum(calls), 0)::int AS calls, coalesce(sum(invalid_answers), 0)::int AS "invalidAnswers"
       FROM replays WHERE run_id = $1 AND arm = a.arm) r
     ORDER BY a.place`,
    [runId, arms],
  );
}

/** The calls of the baseline games, whichever of these runs played them. */
export async function baselineTotals(
  { query }: Database,
  runIds: readonly string[],
  games: number,
): Promise<Pick<ArmTotals, "calls" | "invalidAnswers">> {
  const [totals] = await query<Pick<ArmTotals, "calls" | "invalidAnswers">>(
    `SELECT count(*)::int AS calls, count(invalid)::int AS "invalidAnswers" FROM calls
     WHERE run_id = ANY ($1::uuid[]) AND branch = ANY (ARRAY(SELECT 'g' || generate_series(1, $2::int)))`,
    [runIds, games],
  );
  return totals ?? { calls: 0, invalidAnswers: 0 };
}
