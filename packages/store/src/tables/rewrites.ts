import { conditionsOf, loggedRewriteSchema, type StudySpec } from "@ceteris/experiment";
import { z } from "zod";
import type { Database } from "../database/open";

export const storedRewriteSchema = loggedRewriteSchema
  .extend({ replayId: z.string(), game: z.number(), unit: z.string(), arm: z.string() })
  .meta({ id: "StoredRewrite" });
export type StoredRewrite = z.output<typeof storedRewriteSchema>;

type RewriteFilter = Partial<Record<"arm" | "predicate" | "verdict" | "search", string>>;

const COLUMNS = `w.replay_id AS "replayId", u.game_number AS game, u.name AS unit, w.arm, w.statement, w.speaker, w.listener, w.predicate,
  w.forked, w.assigned_condition AS "assignedCondition", w.delivered_condition AS "deliveredCondition", w.verdict, w.original, w.delivered,
  w.tokens_changed AS "tokensChanged", w.attempts`;
const JOINED = "rewrites w JOIN replays r ON r.id = w.replay_id JOIN units u ON u.id = r.unit_id";
const ORDER =
  "u.game_number, u.fork, u.speaker, w.arm, r.replicate, length(w.statement), w.statement, r.listener, r.condition";
/** The same order, for rows that begin with those columns. */
const BY_POSITION = ORDER.split(",")
  .map((_, index) => index + 1)
  .join();
/** Every condition's replay has a row for a rewrite that they share. Rows that agree in these columns are one rewrite. */
export const SAME_REWRITE = "r.unit_id, r.arm, r.replicate, w.statement, w.original, w.delivered, w.verdict";
const holds = (text: string): string => `strpos(lower(${text}), lower($5)) > 0`;
// Most rewrites have one attempt, which was delivered and so adds nothing. Parsing the others' JSON is slow, so its
// raw text is searched first, for the words as JSON spells them.
const IN_ATTEMPTS = `CASE
  WHEN w.verdict = 'accepted' AND jsonb_array_length(w.attempts) = 1 AND w.attempts->0->>'text' = w.delivered THEN false
  WHEN strpos(lower(w.attempts::text), lower(left(substr(to_json($5::text)::text, 2), -1))) > 0 THEN EXISTS (
  SELECT FROM json_array_elements(w.attempts::json) attempt WHERE ${holds("attempt->>'text'")}
    OR EXISTS (SELECT FROM json_array_elements_text(attempt->'reasons') reason WHERE ${holds("reason")})) END`;
const MATCHES = `w.run_id = $1 AND ($2::text IS NULL OR w.arm = $2) AND ($3::text IS NULL OR w.predicate = $3) AND ($4::text IS NULL OR w.verdict = $4)
  AND ($5::text IS NULL OR ${holds("w.original")} OR ${holds("w.delivered")} OR ${IN_ATTEMPTS})`;

export function rewritesOfReplay({ query }: Database, replayId: string): Promise<StoredRewrite[]> {
  return query(`SELECT ${COLUMNS} FROM ${JOINED} WHERE w.replay_id = $1 ORDER BY ${ORDER}`, [replayId]);
}

interface Found {
  items: StoredRewrite[];
  total: number;
  predicates: string[];
}

/** The rewrites are searched once, for both the page and the total. Only the page's are read whole. */
export async function searchRewrites(
  { query }: Database,
  { id, spec }: { id: string; spec: StudySpec },
  { arm, predicate, verdict, search }: RewriteFilter,
  { skip, take }: { skip: number; take: number },
): Promise<Found> {
  // Finding the copies means sorting every row's text, which a study with one condition is spared.
  const [once, first] =
    conditionsOf(spec).length > 1
      ? [`DISTINCT ON (${SAME_REWRITE})`, `ORDER BY ${SAME_REWRITE}, r.listener, r.condition`]
      : ["", ""];
  const [found] = await query<Found>(
    `WITH found AS (SELECT ${once} ${ORDER}, w.replay_id FROM ${JOINED} WHERE ${MATCHES} ${first}),
     page AS (SELECT * FROM found ORDER BY ${BY_POSITION} OFFSET $6 LIMIT $7)
     SELECT (SELECT count(*)::int FROM found) AS total,
       ARRAY(SELECT DISTINCT predicate FROM rewrites WHERE run_id = $1 AND predicate IS NOT NULL ORDER BY 1) AS predicates,
       to_json(ARRAY(SELECT item FROM (
         SELECT ${COLUMNS} FROM ${JOINED} JOIN page ON (page.replay_id, page.statement) = (w.replay_id, w.statement)
         ORDER BY ${ORDER}) item)) AS items`,
    [id, arm, predicate, verdict, search, skip, take],
  );
  return found as Found;
}
