import type { Askers } from "@ceteris/experiment";
import {
  type Asker,
  type Budget,
  DEFAULT_TEMPERATURE,
  type Fixed,
  type FixedSettingsStore,
  fixedBy,
  type ModelSession,
} from "@ceteris/models";
import { type Database, fixSettings, type Run, readFixedSettings, StoredBudget } from "@ceteris/store";
import type { Context } from "../context";
import { kindOf } from "../features";
import { runById } from "./lookup";
import { isSampled, type Sent, sentIn } from "./sent";

/** Every run keeps an account, so that what may have been billed is known even where there is no cap. */
export function budgetOf({ database }: Context, { id, spec, account }: Run): Budget {
  const { payerId, payer, budgetUsd } = account;
  const budget = payerId === id ? { capUsd: spec.budgetUsd } : { capUsd: budgetUsd, payer };
  return new StoredBudget(database, { runId: id, payerId, ...budget });
}

function fixedIn({ temperature, askedTemperature, settings }: Sent): Fixed {
  if (settings) return fixedBy(temperature, settings);
  if (temperature !== askedTemperature) return { [`temperature ${askedTemperature}`]: null };
  // The default may have been sent or left out.
  return temperature === DEFAULT_TEMPERATURE ? {} : { [`temperature ${temperature}`]: temperature };
}

/**
 * A run that has fixed nothing here may still have calls, as after an import, and some kinds take after their parent.
 * Where calls disagree, the commonest stand.
 */
async function fixedFor(database: Database, id: string): Promise<Map<string, Fixed>> {
  const stored = await readFixedSettings(database.query, id);
  if (stored.size > 0) return stored;
  const run = await runById(database, id);
  const fixed =
    kindOf(run).fixedSettings === "inherited" && run.parentId
      ? await fixedFor(database, run.parentId)
      : new Map<string, Fixed>();
  for (const sent of (await sentIn(database, run)).filter(isSampled).sort((a, b) => a.calls - b.calls))
    fixed.set(sent.model, { ...fixed.get(sent.model), ...fixedIn(sent) });
  return fixed.size > 0 ? fixSettings(database.query, id, fixed) : fixed;
}

function fixedStoreOf(database: Database, { id }: Run): FixedSettingsStore {
  return {
    load: () => fixedFor(database, id),
    add: async (model, used) => (await fixSettings(database.query, id, new Map([[model, used]]))).get(model) as Fixed,
  };
}

/** A run's way to its models, under its own limits, and with the settings of its first answers. */
export function openModels(context: Context, run: Run, signal: AbortSignal, resumed?: AbortSignal): ModelSession {
  const { seed, concurrency, entries, prices } = run.spec;
  const fixed = kindOf(run).fixedSettings === "none" ? undefined : fixedStoreOf(context.database, run);
  return context.gateway.open({
    run: run.id,
    seed,
    concurrency,
    entries,
    prices,
    budget: budgetOf(context, run),
    fixed,
    signal,
    resumed,
  });
}

/** Each asker reads its branch of the run's journal when it is first asked. */
export function askersOf({ journals }: Context, run: Run, models: ModelSession, urgent: boolean): Askers {
  return (branch) => {
    let opened: Promise<Asker> | undefined;
    return {
      ask(question) {
        opened ??= journals.open(run.id, branch).then((journal) => models.asker({ branch, journal, urgent }));
        return opened.then((asker) => asker.ask(question));
      },
    };
  };
}
