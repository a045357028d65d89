// A follow-up is a run made from another, which is its parent.
import { type CallEstimate, modelsIn } from "@ceteris/experiment";
import type { Run, RunSpec } from "@ceteris/store";
import type { FollowUpEstimate } from "../api/replies";

/** A follow-up calls its parent's models with their settings, and at their prices. */
export function callsUnder<Models>(
  { spec }: Run,
  models: Models,
): Pick<RunSpec, "concurrency" | "prices" | "entries"> & { models: Models } {
  const named = modelsIn(models).map(({ model }) => model);
  const entries = spec.entries?.filter(({ as }) => named.includes(as)) ?? [];
  return { models, concurrency: spec.concurrency, prices: spec.prices, ...(entries.length > 0 && { entries }) };
}

/** A follow-up spends from its parent's budget, unless it is given one of its own, or null for none. */
export function budgetUnder(parent: Run, given?: number | null): Pick<RunSpec, "budgetUsd" | "sharesBudget"> {
  return given === undefined ? { budgetUsd: parent.spec.budgetUsd, sharesBudget: true } : { budgetUsd: given };
}

export function leftIn({ budgetUsd, costUsd, possibleUsd }: Run["account"]): number | null {
  return budgetUsd === null ? null : Math.max(0, budgetUsd - costUsd - possibleUsd);
}

/** An estimate, beside what is left of the budget that would pay for it. */
export function againstBudget(
  { account }: Run,
  { sharesBudget }: Pick<RunSpec, "sharesBudget">,
  estimate: CallEstimate,
): FollowUpEstimate {
  const leftUsd = leftIn(account);
  return { ...estimate, shared: sharesBudget && leftUsd !== null ? { name: account.payer, leftUsd } : null };
}
