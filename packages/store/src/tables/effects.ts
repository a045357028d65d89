// A finished study's effects, for SQL. The rows are whatever the pages' own analysis gives.
import type { Effect } from "@ceteris/experiment";

export function effectRows(runId: string, effects: readonly Effect[]): object[] {
  return effects.map(({ contrast, outcome, model = "", primary, estimate, ci, bootstrap, p, pHolm, games, units }) => ({
    run_id: runId,
    contrast,
    outcome,
    model,
    is_primary: primary,
    estimate,
    ci_low: ci?.[0] ?? null,
    ci_high: ci?.[1] ?? null,
    bootstrap_low: bootstrap?.[0] ?? null,
    bootstrap_high: bootstrap?.[1] ?? null,
    p,
    p_holm: pHolm,
    games,
    units,
  }));
}
