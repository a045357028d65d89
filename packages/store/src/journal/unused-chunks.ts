// Runs share the pieces of their prompts, so deleting a run takes only those that no other run's calls use.

import type { Query } from "../database/connections";

/** The embedded database answers one statement at a time, so a large journal is read in parts. */
const BRANCHES_AT_ONCE = 100;

async function chunksOf(query: Query, runId: string): Promise<string[]> {
  const branches = await query<{ branch: string }>("SELECT DISTINCT branch FROM calls WHERE run_id = $1", [runId]);
  const found: string[][] = [];
  for (let at = 0; at < branches.length; at += BRANCHES_AT_ONCE) {
    const rows = await query<{ id: string }>(
      `SELECT DISTINCT json_array_elements_text(message->'parts') AS id FROM calls, json_array_elements(prompt) message
       WHERE run_id = $1 AND branch = ANY ($2)`,
      [runId, branches.slice(at, at + BRANCHES_AT_ONCE).map(({ branch }) => branch)],
    );
    found.push(rows.map(({ id }) => id));
  }
  return found.flat();
}

/**
 * Finds the chunks that only these runs use. The function that it gives deletes them, within a transaction that has
 * locked the table. It first reads again the runs that have stored calls meanwhile.
 */
export async function findUnusedChunks(query: Query, runIds: string[]): Promise<(inside: Query) => Promise<void>> {
  const unused = new Set<string>();
  for (const id of runIds) for (const chunk of await chunksOf(query, id)) unused.add(chunk);
  const callsRead = new Map<string, number>();

  async function spareUsed(query: Query): Promise<void> {
    const others = await query<{ id: string; calls: number }>("SELECT id, calls FROM runs WHERE id <> ALL ($1)", [
      runIds,
    ]);
    for (const { id, calls } of others) {
      if (unused.size === 0 || callsRead.get(id) === calls) continue;
      for (const chunk of await chunksOf(query, id)) unused.delete(chunk);
      callsRead.set(id, calls);
    }
  }

  await spareUsed(query);
  return async (inside) => {
    await spareUsed(inside);
    await inside("DELETE FROM passages WHERE id = ANY ($1)", [[...unused]]);
  };
}
