import { type Budget, localBudget, type RunLine } from "@ceteris/models";
import type { Run } from "@ceteris/store/tables";
import type { Context } from "../context";
import { runById } from "./lookup";

function budgetOf({ redis, database }: Context, { id, spec, costUsd }: Run): Budget | null {
  if (spec.budgetUsd === null) return null;
  if (!redis) return localBudget({ capUsd: spec.budgetUsd, spentUsd: costUsd });
  return redis.budget({
    runId: id,
    capUsd: spec.budgetUsd,
    readSpent: async () => (await runById(database, id)).costUsd,
  });
}

/** A run's way to its models, under its own limits. */
export function openLine(context: Context, run: Run, signal: AbortSignal): RunLine {
  const { seed, concurrency, prices } = run.spec;
  return context.gateway.open({ run: run.id, seed, concurrency, prices, budget: budgetOf(context, run), signal });
}
