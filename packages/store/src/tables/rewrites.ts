import type { LoggedRewrite } from "@ceteris/study";
import type { Database } from "../database/open";

export interface StoredRewrite extends LoggedRewrite {
  replayId: string;
  game: number;
  unit: string;
  arm: string;
}

export interface RewriteFilter {
  arm?: string;
  predicate?: string;
  verdict?: string;
  search?: string;
}

const COLUMNS = `w.replay_id AS "replayId", u.game_number AS game, u.name AS unit, w.arm, w.statement, w.speaker, w.listener, w.predicate,
  w.forked, w.assigned_condition AS "assignedCondition", w.delivered_condition AS "deliveredCondition", w.verdict, w.original, w.delivered,
  w.tokens_changed AS "tokensChanged", w.attempts`;
const JOINED = "rewrites w JOIN replays r ON r.id = w.replay_id JOIN units u ON u.id = r.unit_id";
const ORDER = "u.game_number, u.fork, u.speaker, w.arm, r.replicate, length(w.statement), w.statement";
const MATCHES = `w.run_id = $1 AND ($2::text IS NULL OR w.arm = $2) AND ($3::text IS NULL OR w.predicate = $3) AND ($4::text IS NULL OR w.verdict = $4)
  AND ($5::text IS NULL OR strpos(lower(w.original), lower($5)) > 0 OR strpos(lower(w.delivered), lower($5)) > 0)`;

export function rewritesOfReplay({ query }: Database, replayId: string): Promise<StoredRewrite[]> {
  return query(`SELECT ${COLUMNS} FROM ${JOINED} WHERE w.replay_id = $1 ORDER BY ${ORDER}`, [replayId]);
}

export async function searchRewrites(
  { query }: Database,
  runId: string,
  { arm, predicate, verdict, search }: RewriteFilter,
  { skip, take }: { skip: number; take: number },
): Promise<{ items: StoredRewrite[]; total: number; predicates: string[] }> {
  const params = [runId, arm, predicate, verdict, search];
  const items = await query<StoredRewrite>(
    `SELECT ${COLUMNS} FROM ${JOINED} WHERE ${MATCHES} ORDER BY ${ORDER} OFFSET $6 LIMIT $7`,
    [...params, skip, take],
  );
  const [facts] = await query<{ total: number; predicates: string[] }>(
    `SELECT (SELECT count(*)::int FROM rewrites w WHERE ${MATCHES}) AS total,
       ARRAY(SELECT DISTINCT predicate FROM rewrites WHERE run_id = $1 AND predicate IS NOT NULL ORDER BY 1) AS predicates`,
    params,
  );
  return { items, total: facts?.total ?? 0, predicates: facts?.predicates ?? [] };
}
