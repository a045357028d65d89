// What a task can be drawn from. Each list is in a fixed order, so that a seed names one sample.

import type { Database } from "@ceteris/store";
import type { Item } from "../items";

/** A fallback is the speaker's own words, and so no rewrite. */
const DELIVERED = `SELECT u.game_number AS game, w.speaker, w.statement, w.arm, w.delivered_condition, w.original, w.delivered
  FROM rewrites w JOIN replays r ON r.id = w.replay_id JOIN units u ON u.id = r.unit_id
  WHERE w.run_id = $1 AND w.verdict <> 'fallback'`;

function sorted(select: string): string {
  return `SELECT * FROM (${select}) found
    ORDER BY game, speaker COLLATE "C", text COLLATE "C", other COLLATE "C", condition COLLATE "C"`;
}

export function politenessRewrites({ query }: Database, runId: string, arms: readonly string[]): Promise<Item[]> {
  return query(
    sorted(`SELECT DISTINCT game, speaker, delivered AS text, original AS other, delivered_condition AS condition
      FROM (${DELIVERED}) w WHERE arm = ANY($2)`),
    [runId, arms],
  );
}

/** An arm's rewrites, each beside another arm's rewrite of the same utterance, or with no such arm beside its original. */
export function pairedRewrites(
  { query }: Database,
  runId: string,
  arm: string,
  beside: string | null,
): Promise<Item[]> {
  if (beside === null)
    return query(
      sorted(`SELECT DISTINCT game, speaker, delivered AS text, original AS other, arm AS condition
        FROM (${DELIVERED}) w WHERE arm = $2`),
      [runId, arm],
    );
  // Grouped and not joined: with no statistics, the embedded database would compare every rewrite with every other.
  return query(
    sorted(`SELECT game, speaker, min(delivered COLLATE "C") FILTER (WHERE arm = $2) AS text,
        min(delivered COLLATE "C") FILTER (WHERE arm = $3) AS other, $2::text AS condition
      FROM (${DELIVERED}) w WHERE arm IN ($2, $3) GROUP BY game, speaker, statement, original HAVING count(DISTINCT arm) = 2`),
    [runId, arm, beside],
  );
}

export function spokenUtterances({ query }: Database, runId: string): Promise<Item[]> {
  return query(
    sorted(`SELECT number AS game, speaker, delivered AS text, NULL::text AS other, NULL::text AS condition
      FROM run_games JOIN utterances ON source_id = game_id WHERE run_id = $1`),
    [runId],
  );
}
