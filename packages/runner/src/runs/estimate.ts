import { type Run, tallyRun } from "@ceteris/store";
import { z } from "zod";
import type { Context } from "../context";
import { kindOf } from "../features";
import { leftIn } from "./follow-ups";
import { progressOf, spendOf } from "./progress";
export const runEstimateSchema = z.object({
  calls: z.number().describe("For the whole run."),
  costUsd: z.number().nullable().describe("For the whole run, with no cache. Null when a price is unknown."),
  callsLeft: z.number(),
  costLeftUsd: z.number().nullable().describe("The share of the cost that falls to the calls that are left."),
  budgetLeftUsd: z.number().nullable().describe("Null where there is no cap."),
});

export type RunEstimate = z.output<typeof runEstimateSchema>;

/** What a stored run takes in all, and what resuming it would still take. It calls no model. */
export async function estimateRun(context: Context, run: Run): Promise<RunEstimate> {
  const { calls, costUsd } = (await kindOf(run).estimate?.(context, run)) ?? {
    calls: run.calls,
    costUsd: spendOf(run).ownUsd,
  };
  const { fraction } = progressOf(run, await tallyRun(context.database, run.id), null);
  // A run may have passed its estimate and still have work to do.
  const left = run.status === "done" || calls === 0 ? 0 : Math.max(1 - run.calls / calls, 1 - fraction);
  return {
    calls,
    costUsd,
    callsLeft: Math.round(left * calls),
    costLeftUsd: costUsd === null ? null : left * costUsd,
    budgetLeftUsd: leftIn(run.account),
  };
}
