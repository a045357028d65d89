// Before the first game each model gets one small call. What it refuses is then known before a game is paid for.

import { setTimeout as sleep } from "node:timers/promises";
import type { PlaySpec } from "@ceteris/experiment";
import { errorCode } from "@ceteris/input";
import { isFromHub, isSimulated, modelOf, sampleQuestion } from "@ceteris/models";
import { type Run, type RunSpec, setBudget } from "@ceteris/store";
import type { Context } from "../context";
import { kindOf } from "../features";
import type { RunDraft } from "../run-kind";
import { askersOf, budgetOf } from "./model-session";
import { allSentIn } from "./sent";

/** The branch that holds the calls that a run makes at its launch. */
export const LAUNCH = "launch";
/** A launch waits no longer for a slow or busy provider. The run's own calls then find out the same. */
const PATIENCE_MS = 10_000;

/** Ceteris answers for simulated models and those from the hub itself, so it knows what they take. */
export function modelsToTryOut(run: RunDraft): string[] {
  const isOurs = (model: string): boolean => isSimulated(model) || isFromHub(model);
  return [...new Set(kindOf(run).modelsToTry?.(run.spec))].filter((name) => !isOurs(modelOf(name, run.spec)));
}

/** Calls each model of `spec` that has yet to answer in the run. Gives the reason why the run can't go on, if any. */
export async function tryOut(context: Context, run: Run, spec: RunSpec): Promise<string | undefined> {
  const { database, gateway } = context;
  const models = modelsToTryOut({ ...run, spec });
  const called = models.length > 0 ? await allSentIn(database, run) : [];
  const untried = models.filter((name) => !called.some(({ model }) => model === name));
  if (untried.length === 0) return undefined;
  const { seed, concurrency, entries, prices, budgetUsd } = spec;
  if (budgetUsd !== run.spec.budgetUsd) await setBudget(database, run.id, budgetUsd);
  const [budget, over] = [budgetOf(context, { ...run, spec }), new AbortController()];
  const { signal } = over;
  const line = gateway.open({ run: run.id, seed, concurrency, entries, prices, budget, signal, resumed: signal });
  const { ask } = askersOf(context, run, line, true)(LAUNCH);
  let pause: string | undefined;
  const calls = untried.map((model) =>
    // Any other failure lies with these few words, and says nothing of the run's.
    ask(sampleQuestion(model, spec as PlaySpec)).catch((error: unknown) => {
      if (errorCode(error) === "paused") pause = (error as Error).message;
    }),
  );
  await Promise.race([Promise.all(calls), sleep(PATIENCE_MS, undefined, { signal })]);
  over.abort();
  return pause;
}
