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
