import type { Drawn } from "@ceteris/study/refiner";
import type { Sample } from "@ceteris/study/training";
import { storableJson } from "../database/insert-rows";
import type { Database } from "../database/open";

/** What a training run reports, by kind. It has one of each kind for a step, and its activity is kept at step 0. */
export interface Entries {
  metrics: Record<string, number | null>;
  sample: Sample;
  /** A refiner keeps these under the number of their turn, in place of a step. */
  candidates: Drawn;
  /** `refused` is set when the recipe, the model or the machine stopped the run. */
  activity: { text: string; refused?: true };
}

export async function saveEntry<Kind extends keyof Entries>(
  { query }: Database,
  runId: string,
  kind: Kind,
  step: number,
  data: Entries[Kind],
): Promise<void> {
  await query(
    `INSERT INTO training_entries (run_id, kind, step, data) VALUES ($1, $2, $3, $4)
     ON CONFLICT (run_id, kind, step) DO UPDATE SET data = excluded.data`,
    [runId, kind, step, storableJson(data)],
  );
}

/** In the order of their steps. With `latest`, only so many from the end. */
export async function loadEntries<Kind extends keyof Entries>(
  { query }: Database,
  runId: string,
  kind: Kind,
  latest: number | null = null,
): Promise<{ step: number; data: Entries[Kind] }[]> {
  const rows = await query<{ step: number; data: Entries[Kind] }>(
    "SELECT step, data FROM training_entries WHERE run_id = $1 AND kind = $2 ORDER BY step DESC LIMIT $3",
    [runId, kind, latest],
  );
  return rows.reverse();
}

export async function findEntry<Kind extends keyof Entries>(
  { query }: Database,
  runId: string,
  kind: Kind,
  step: number,
): Promise<Entries[Kind] | null> {
  const sql = "SELECT data FROM training_entries WHERE run_id = $1 AND kind = $2 AND step = $3";
  return (await query<{ data: Entries[Kind] }>(sql, [runId, kind, step]))[0]?.data ?? null;
}

/** The steps after a checkpoint were lost with the process that made them. */
export async function dropEntriesAfter({ query }: Database, runId: string, step: number): Promise<void> {
  await query("DELETE FROM training_entries WHERE run_id = $1 AND step > $2 AND kind <> 'candidates'", [runId, step]);
}
