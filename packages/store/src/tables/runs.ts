import type { Effect, PlaySpec, Preregistration } from "@ceteris/experiment";
import { z } from "zod";
import { storableJson } from "../database/insert-rows";
import type { Database } from "../database/open";
import type { Run as RunRow } from "../generated/client";
import type { RunJob } from "../queue/jobs";
import { type Account, accountsOf } from "./accounts";
import { effectRows } from "./effects";
import { writeGuarded } from "./guarded";
import { type ItemCount, itemRows, itemsIn, storedSpec, wholeSpec, withItems } from "./items";

export const runStatusSchema = z.enum(["running", "paused", "cancelled", "done"]);
export type RunStatus = z.output<typeof runStatusSchema>;

/** A time at which effects could be seen before the study's end. */
export const lookSchema = z.object({
  at: z.string(),
  cause: z.enum(["looked", "exported", "extended", "cancelled"]),
  size: z.number().describe("The games that the run was set to play."),
  /** Those that had finished. Null for some looks that an earlier release recorded. */
  games: z.number().nullable(),
  replays: z.number(),
});
export type Look = z.output<typeof lookSchema>;

export const versionsSchema = z.object({
  ceteris: z.string(),
  rules: z.int(),
  prompts: z.int(),
  /** Only in a run that meets the gate. One that meets it and has none began under the first version. */
  gate: z.int().optional(),
});
export type Versions = z.output<typeof versionsSchema>;

/** What the scheduler, the limiter and the budget read from a run of any kind. Each kind adds its own settings. */
export interface RunSpec extends Pick<PlaySpec, "seed" | "concurrency" | "entries" | "prices" | "budgetUsd"> {
  /** Only in a run that has games of its own. */
  games?: number;
  models: Record<string, unknown>;
  /** Set where it spends from its parent's budget. `budgetUsd` is then what that was at the launch. */
  sharesBudget?: boolean;
}

export interface Run<Spec = RunSpec> extends Omit<RunRow, "spec" | "plan" | "looks" | "versions" | "modelsServed"> {
  spec: Spec;
  status: RunStatus;
  account: Account;
  plan: Preregistration | null;
  looks: Look[];
  versions: Versions;
  modelsServed: { model: string; servedBy: string; calls: number }[];
  /** Set where the items were not loaded, and the spec has none. */
  itemCount?: ItemCount;
}

export type NewRun = Pick<Run, "id" | "name" | "kind" | "spec" | "status" | "simulated" | "versions"> & {
  parentId?: string;
  plan?: Preregistration;
};

async function wholeRun({ query }: Database, row: RunRow): Promise<Run> {
  const [spec, [account]] = await Promise.all([
    wholeSpec(query, row.id, row.spec as object),
    accountsOf(query, [row.id]),
  ]);
  return { ...row, spec, account } as unknown as Run;
}

/** Given a `kind`, it finds only a run of that kind, whose spec is then known. */
export async function findRun<Spec = RunSpec>(
  database: Database,
  where: ({ id: string } | { name: string }) & { kind?: string },
): Promise<Run<Spec> | null> {
  const row = await database.prisma.run.findUnique({ where });
  return row && ((await wholeRun(database, row)) as Run<Spec>);
}

/** A listed run has only the count of its items. */
export async function listRuns<Spec = RunSpec>(
  { prisma, query }: Database,
  where: { kind?: string; archived?: boolean; parentId?: string },
  window?: { skip: number; take: number },
): Promise<{ runs: Run<Spec>[]; total: number }> {
  const rows = await prisma.run.findMany({ where, orderBy: [{ createdAt: "desc" }, { name: "asc" }], ...window });
  const accounts = await accountsOf(
    query,
    rows.map(({ id }) => id),
  );
  const runs = rows.map((row, index) => {
    const spec = row.spec as object;
    return { ...row, spec: withItems(spec, []), itemCount: itemsIn<ItemCount>(spec), account: accounts[index] };
  });
  return { runs: runs as unknown as Run<Spec>[], total: await prisma.run.count({ where }) };
}

/** The lowest seed that no run with games has, so that its games are dealt for the first time. */
export async function unusedSeed({ query }: Database): Promise<number> {
  const rows = await query<{ seed: string }>(
    "SELECT DISTINCT spec->>'seed' AS seed FROM runs WHERE spec->'options' IS NOT NULL AND parent_id IS NULL",
    [],
  );
  const used = new Set(rows.map(({ seed }) => Number(seed)));
  let seed = 1;
  while (used.has(seed)) seed++;
  return seed;
}

export async function runningRuns(database: Database): Promise<Run[]> {
  const rows = await database.prisma.run.findMany({ where: { status: "running" }, orderBy: { createdAt: "asc" } });
  return Promise.all(rows.map((row) => wholeRun(database, row)));
}

/** Does nothing if the name is taken. `rows` are stored with the run or not at all. */
export async function createRun({ query }: Database, run: NewRun, rows: Record<string, object[]> = {}): Promise<void> {
  const { id, name, kind, parentId, spec, status, simulated, versions, plan } = run;
  await writeGuarded(
    query,
    `INSERT INTO runs (id, name, kind, parent_id, spec, status, simulated, versions, plan)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING`,
    [
      id,
      name,
      kind,
      parentId,
      storableJson(storedSpec(spec)),
      status,
      simulated,
      storableJson(versions),
      plan ? storableJson(plan) : null,
    ],
    { items: itemRows(id, spec), ...rows },
  );
}

/** Stops a run that is in one of the states `from`. */
export async function haltRun(
  { prisma }: Database,
  id: string,
  from: RunStatus[],
  status: "paused" | "cancelled",
  reason: string | null,
): Promise<void> {
  await prisma.run.updateMany({ where: { id, status: { in: from } }, data: { status, reason } });
}

/**
 * Sets a run going under `spec`, or with a `pause` leaves it paused for that reason. Its failed jobs get fresh tries,
 * and its effects are no longer final.
 */
export async function reopenRun({ query }: Database, id: string, spec: RunSpec, pause?: string): Promise<void> {
  const [stored] = await query<{ count: number }>("SELECT count(*)::int FROM items WHERE run_id = $1", [id]);
  await query(
    `WITH added AS (INSERT INTO items SELECT * FROM json_populate_recordset(NULL::items, $4::json) ON CONFLICT DO NOTHING),
     games AS (UPDATE run_games SET status = 'waiting' WHERE run_id = $1 AND status = 'failed'),
     replays AS (UPDATE replays SET status = 'waiting' WHERE run_id = $1 AND status = 'failed'),
     tasks AS (UPDATE tasks SET status = 'waiting' WHERE run_id = $1 AND status = 'failed'),
     effects AS (DELETE FROM effects WHERE run_id = $1)
     UPDATE runs SET spec = $2, status = $5, reason = $6, finished_at = NULL
     WHERE id = $1 AND coalesce((spec->>'games')::int, 0) <= $3`,
    [
      id,
      storableJson(storedSpec(spec)),
      spec.games ?? 0,
      storableJson(itemRows(id, spec).slice(stored?.count)),
      pause ? "paused" : "running",
      pause ?? null,
    ],
  );
}

/** Whether it has been played to its end. It may since have been reopened for its last tasks. */
export function hasEnded({ status, finishedAt }: Pick<Run, "status" | "finishedAt">): boolean {
  return status === "done" || Boolean(finishedAt);
}

/** Sets a run that has ended going under `spec`, with fresh tries for its tasks alone. It keeps the time of its end. */
export async function reopenForTasks({ query }: Database, id: string, spec: RunSpec): Promise<void> {
  await query(
    `WITH run AS (UPDATE runs SET spec = $2, status = 'running', reason = NULL
       WHERE id = $1 AND finished_at IS NOT NULL RETURNING id),
     tasks AS (UPDATE tasks SET status = 'waiting' FROM run WHERE run_id = run.id AND status = 'failed')
     DELETE FROM effects USING run WHERE run_id = run.id`,
    [id, storableJson(storedSpec(spec))],
  );
}

export async function recordLook({ query }: Database, id: string, look: Look): Promise<void> {
  await query("UPDATE runs SET looks = looks || $2::jsonb WHERE id = $1 AND NOT looks @> $2::jsonb", [
    id,
    storableJson([look]),
  ]);
}

/** The truth about what is left to do, whatever a queue holds. One statement, so no job falls between two reads. */
export async function unfinishedJobs({ query }: Database, runId: string): Promise<RunJob[]> {
  const rows = await query<{ kind: RunJob["kind"]; number: number; replayId: string }>(
    `SELECT 'baseline' AS kind, number, NULL::uuid AS "replayId", 0 AS round, 0 AS fork FROM run_games WHERE run_id = $1 AND status = 'waiting'
     UNION ALL SELECT 'task', number, NULL, 0, 0 FROM tasks WHERE run_id = $1 AND status = 'waiting'
     UNION ALL SELECT 'replay', u.game_number, min(r.id::text COLLATE "C")::uuid, u.round, u.fork FROM replays r JOIN units u ON u.id = r.unit_id
     WHERE r.run_id = $1 AND EXISTS (SELECT FROM replays WHERE run_id = $1 AND status = 'waiting')
     GROUP BY u.id, r.arm, r.replicate HAVING bool_or(r.status = 'waiting')
     ORDER BY round, number, fork, "replayId"`,
    [runId],
  );
  return rows.map(({ kind, number, replayId }) =>
    kind === "replay" ? { kind, runId, replayId } : { kind, runId, number },
  );
}

/** Begins the error of a job that failed on a prompt which its provider breaks on, or filters. */
export const UNANSWERABLE = "One of its prompts gets no answer.";

/** The jobs that were set aside for such a prompt. */
export async function countUnanswerable(
  { query }: Database,
  runId: string,
): Promise<Record<"games" | "replays" | "tasks", number>> {
  const countIn = (table: string): string =>
    `(SELECT count(*)::int FROM ${table} WHERE run_id = $1 AND status = 'failed' AND starts_with(error, $2))`;
  const [counts] = await query<Record<"games" | "replays" | "tasks", number>>(
    `SELECT ${countIn("run_games")} AS games, ${countIn("replays")} AS replays, ${countIn("tasks")} AS tasks`,
    [runId, UNANSWERABLE],
  );
  return counts as NonNullable<typeof counts>;
}

/** Ends a run with its effects, unless it was stopped, extended or given work meanwhile. */
export function finishRun({ query }: Database, run: Run, effects: readonly Effect[]): Promise<boolean> {
  return writeGuarded(
    query,
    `UPDATE runs SET status = 'done', finished_at = now(), models_served = (
       SELECT coalesce(jsonb_agg(served), '[]') FROM (SELECT model, served_by AS "servedBy", count(*) AS calls FROM calls
         WHERE run_id = $1 AND served_by IS NOT NULL GROUP BY 1, 2 ORDER BY 1, 2) served)
     WHERE id = $1 AND status = 'running' AND coalesce((spec->>'games')::int, 0) = $2
     AND NOT EXISTS (SELECT FROM replays WHERE run_id = $1 AND status = 'waiting')
     AND NOT EXISTS (SELECT FROM tasks WHERE run_id = $1 AND status = 'waiting')
     AND NOT EXISTS (SELECT FROM run_games WHERE run_id = $1 AND status = 'waiting')`,
    [run.id, run.spec.games ?? 0],
    { effects: effectRows(run.id, effects) },
  );
}
