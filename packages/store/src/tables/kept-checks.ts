import type { Database } from "../database/open";

/** A study's manipulation check, if it was computed from the same `basis`. */
export async function findKeptCheck<Check>({ query }: Database, runId: string, basis: string): Promise<Check | null> {
  const sql = "SELECT data FROM kept_checks WHERE run_id = $1 AND basis = $2";
  return (await query<{ data: Check }>(sql, [runId, basis]))[0]?.data ?? null;
}

export async function keepCheck({ query }: Database, runId: string, basis: string, check: object): Promise<void> {
  await query(
    "INSERT INTO kept_checks (run_id, basis, data) VALUES ($1, $2, $3) ON CONFLICT (run_id) DO UPDATE SET basis = $2, data = $3",
    [runId, basis, JSON.stringify(check)],
  );
}
