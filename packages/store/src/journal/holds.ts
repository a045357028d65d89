// Money is held in the database before a call is sent, so the hold outlives a kill, and every process sees it.
import type { Transaction } from "../database/connections";
import { SHARES_BUDGET } from "../tables/accounts";

/** A hold that has not been restated for this long is a dead process's, and will not be given back. */
export const LEASE_SECONDS = 5;

/** Whose calls a hold is for. */
export interface Spender {
  runId: string;
  /** The run whose budget it spends from. */
  payerId: string;
  /** The payer's cap. Another run's may have changed since, so there the stored one counts. */
  capUsd: number | null;
}

/** A holder's whole state, so that stating it twice does no harm. */
export interface HoldState {
  id: string;
  /** What it keeps of earlier grants. */
  openUsd: number;
  /** The worst cases of all its calls that ended with no word of their cost. */
  lostUsd: number;
  /** How much more it can use: nothing below the least. */
  leastUsd: number;
  mostUsd: number;
}

export interface Standing {
  grantedUsd: number;
  capUsd: number | null;
  /** Of all the runs that spend from the budget. Neither counts what living processes hold. */
  costUsd: number;
  possibleUsd: number;
}

// Amounts are rounded to billionths of a dollar, so that adding and removing holds leaves no remainder.
const RESTATE = `
  WITH sharing AS (
    SELECT id, cost_usd + deleted_usd AS cost_usd, possible_usd FROM runs WHERE id = $2 OR (parent_id = $2 AND (id = $1 OR ${SHARES_BUDGET}))
  ), standing AS (
    SELECT sum(cost_usd) AS cost, sum(possible_usd) AS possible,
      (SELECT CASE WHEN $1::uuid = $2::uuid THEN $3::float8 ELSE (spec->>'budgetUsd')::float8 END FROM runs WHERE id = $2) AS cap,
      (SELECT coalesce(sum(open_usd + lost_usd), 0) FROM holds WHERE run_id = $1 AND id = $4) AS before,
      (SELECT coalesce(sum(open_usd), 0) FROM holds WHERE run_id IN (SELECT id FROM sharing) AND id <> $4
         AND seen_at > clock_timestamp() - interval '${LEASE_SECONDS} seconds') AS living
    FROM sharing
  ), granted AS (
    SELECT standing.*, round(($5::float8 + usd)::numeric, 9)::float8 AS open, round($6::float8::numeric, 9)::float8 AS lost, usd
    FROM standing, LATERAL (SELECT cap - cost - (possible - before) - $5::float8 - $6::float8 AS free) f,
      LATERAL (SELECT CASE WHEN free < $7::float8 THEN 0 ELSE least($8::float8, free) END AS usd) g
  ), held AS (
    INSERT INTO holds (run_id, id, open_usd, lost_usd, seen_at) SELECT $1, $4, open, lost, clock_timestamp() FROM granted
    ON CONFLICT (run_id, id) DO UPDATE SET open_usd = excluded.open_usd, lost_usd = excluded.lost_usd, seen_at = excluded.seen_at
  ), total AS (
    UPDATE runs SET possible_usd = round((possible_usd - before + open + lost)::numeric, 9)
    FROM granted WHERE id = $1 AND open + lost <> before
  ) SELECT usd AS "grantedUsd", cap AS "capUsd", cost AS "costUsd",
      round((possible - before - living + lost)::numeric, 9)::float8 AS "possibleUsd" FROM granted`;

/** Stores a hold, with as much more as fits under the cap. Holders of one budget take turns. */
export function restateHold(transaction: Transaction, spender: Spender, hold: HoldState): Promise<Standing> {
  const { runId, payerId, capUsd } = spender;
  const { id, openUsd, lostUsd, leastUsd, mostUsd } = hold;
  return transaction(async (query) => {
    await query("SELECT pg_advisory_xact_lock(hashtext('ceteris budget'), hashtext($1))", [payerId]);
    const [standing] = await query<Standing>(RESTATE, [
      runId,
      payerId,
      capUsd,
      id,
      openUsd,
      lostUsd,
      leastUsd,
      mostUsd,
    ]);
    return standing as Standing;
  });
}
