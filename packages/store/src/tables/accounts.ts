import type { Query } from "../database/connections";
import type { Database } from "../database/open";

/** In SQL, whether a run spends from its parent's budget. */
export const SHARES_BUDGET = "coalesce(spec->>'sharesBudget' = 'true', false)";

/** The budget that a run spends from: its own, or its parent's. The totals are of all the runs that share it. */
export interface Account {
  payerId: string;
  payer: string;
  budgetUsd: number | null;
  costUsd: number;
  possibleUsd: number;
  unpricedCalls: number;
  /** What the payer's follow-ups are known to have cost under budgets of their own. */
  apartUsd: number;
}

/** One for each run, in order. */
export function accountsOf(query: Query, runIds: readonly string[]): Promise<Account[]> {
  return query<Account>(
    `SELECT payer.id AS "payerId", payer.name AS payer, (payer.spec->>'budgetUsd')::float8 AS "budgetUsd", totals.*
     FROM json_array_elements_text($1) WITH ORDINALITY listed(id, place), LATERAL (SELECT listed.id::uuid) given,
       LATERAL (SELECT CASE WHEN ${SHARES_BUDGET} THEN parent_id END AS id FROM runs WHERE id = given.id) shared,
       LATERAL (SELECT id, name, spec FROM runs WHERE id = coalesce(shared.id, given.id)) payer,
       LATERAL (
         SELECT sum(cost_usd + deleted_usd) FILTER (WHERE shares) AS "costUsd", sum(possible_usd) FILTER (WHERE shares) AS "possibleUsd",
           sum(unpriced_calls) FILTER (WHERE shares)::int AS "unpricedCalls",
           coalesce(sum(cost_usd) FILTER (WHERE NOT shares), 0) AS "apartUsd"
         FROM runs, LATERAL (SELECT id = payer.id OR ${SHARES_BUDGET} AS shares) s WHERE id = payer.id OR parent_id = payer.id
       ) totals
     ORDER BY place`,
    // Postgres would plan again for each length of an array.
    [JSON.stringify(runIds)],
  );
}

/** Changes the cap of a run that is not reopened, for the follow-ups that spend from it. */
export async function setBudget({ prisma, query }: Database, id: string, budgetUsd: number | null): Promise<void> {
  const { spec } = await prisma.run.findUniqueOrThrow({ where: { id } });
  await query("UPDATE runs SET spec = $2 WHERE id = $1 AND status = 'done'", [
    id,
    JSON.stringify({ ...(spec as object), budgetUsd }),
  ]);
}
