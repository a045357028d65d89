import { POSITIVE_CONTROL } from "@ceteris/experiment";
import { type Database, SAME_REWRITE, type Versions } from "@ceteris/store";
import type { Delivered } from "./strategies";

/** The rewrites that a study's listeners heard, in the order of play. */
export function deliveredRewrites({ query }: Database, runId: string): Promise<Delivered[]> {
  const order = `u.game_number, u.fork, u.speaker, w.arm, r.replicate, length(w.statement), w.statement, ${SAME_REWRITE}`;
  return query(
    `SELECT DISTINCT ON (${order}) u.game_number AS game, w.arm, w.assigned_condition AS condition, w.speaker, s.phase, w.original, w.delivered AS text
     FROM rewrites w JOIN replays r ON r.id = w.replay_id JOIN units u ON u.id = r.unit_id
     JOIN utterances s ON s.source_id = w.replay_id AND s.statement = w.statement
     WHERE w.run_id = $1 AND w.verdict <> 'fallback' AND w.arm <> $2
     ORDER BY ${order}`,
    [runId, POSITIVE_CONTROL],
  );
}

/**
 * What tasks of these names gave in validations of one run (or of none) under the same prompts, oldest first.
 * Rewritten passages must also have met the same gate.
 */
export async function earlierOutputs(
  { query }: Database,
  parentId: string | null,
  { prompts, gate }: Versions,
  names: readonly string[],
): Promise<Map<string, unknown[]>> {
  const rows = await query<{ name: string; outputs: unknown[] }>(
    `SELECT t.name, json_agg(t.output ORDER BY r.created_at, r.name) AS outputs FROM tasks t JOIN runs r ON r.id = t.run_id
     WHERE r.kind = 'validation' AND r.parent_id IS NOT DISTINCT FROM $1 AND (r.versions->>'prompts')::int = $2
     AND t.status = 'done' AND t.name = ANY($3)
     AND (t.output->'versions' IS NULL OR (r.versions->>'gate')::int IS NOT DISTINCT FROM $4::int) GROUP BY t.name`,
    [parentId, prompts, names, gate ?? null],
  );
  return new Map(rows.map(({ name, outputs }) => [name, outputs]));
}

export async function validationIds({ prisma }: Database, parentId: string | null): Promise<string[]> {
  const where = { kind: "validation", parentId };
  const runs = await prisma.run.findMany({ where, orderBy: { createdAt: "desc" }, select: { id: true } });
  return runs.map(({ id }) => id);
}
