import { storableJson } from "../database/insert-rows";
import type { Database } from "../database/open";
import type { JobStatus } from "./units";

export interface NewTask<Input = unknown> {
  /** Unique in its run. It is the branch of the task's calls and seeds simulated answers, so it holds no id. */
  name: string;
  input: Input;
}

export interface StoredTask<Input = unknown, Output = unknown> extends NewTask<Input> {
  number: number;
  status: JobStatus;
  error: string | null;
  /** Null until it is done. */
  output: Output | null;
}

const COLUMNS = "number, name, status, error, input, output";

export function taskRows(runId: string, tasks: readonly NewTask[]): { tasks: object[] } {
  return { tasks: tasks.map(({ name, input }, index) => ({ run_id: runId, number: index + 1, name, input })) };
}

/** Adds those whose names the run lacks, after its others. False if it lacks none. */
export async function addTasks({ query }: Database, runId: string, tasks: readonly NewTask[]): Promise<boolean> {
  if (tasks.length === 0) return false;
  const known = await query<{ name: string }>("SELECT name FROM tasks WHERE run_id = $1", [runId]);
  const names = new Set(known.map(({ name }) => name));
  const added = tasks.filter(({ name }) => !names.has(name));
  if (added.length === 0) return false;
  // Another process may be adding the very same.
  await query(
    `INSERT INTO tasks (run_id, number, name, input) SELECT run_id, number + $2, name, input
     FROM json_populate_recordset(NULL::tasks, $1::json) ON CONFLICT DO NOTHING`,
    [storableJson(taskRows(runId, added).tasks), known.length],
  );
  return true;
}

export async function findTask({ query }: Database, runId: string, number: number): Promise<StoredTask | undefined> {
  return (
    await query<StoredTask>(`SELECT ${COLUMNS} FROM tasks WHERE run_id = $1 AND number = $2`, [runId, number])
  )[0];
}

export function loadTasks<Input, Output>({ query }: Database, runId: string): Promise<StoredTask<Input, Output>[]> {
  return query(`SELECT ${COLUMNS} FROM tasks WHERE run_id = $1 ORDER BY number`, [runId]);
}

export async function saveTask({ query }: Database, runId: string, number: number, output: unknown): Promise<void> {
  await query("UPDATE tasks SET status = 'done', output = $3 WHERE run_id = $1 AND number = $2 AND status <> 'done'", [
    runId,
    number,
    storableJson(output ?? null),
  ]);
}
