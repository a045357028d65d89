import { previewArms, type StudySpec } from "@ceteris/experiment";
import {
  askersOf,
  type Context,
  checkModels,
  ensureRun,
  nameFrom,
  openModels,
  runById,
  spendOf,
  versionsOf,
} from "@ceteris/runner";
import { checkPlugins } from "./launch";
import { withCollection } from "./recordings";
import type { Preview } from "./replies";

/** A preview's calls are paid for, so they are journaled like any other, and the same preview again is free. */
export async function previewStudy(context: Context, given: StudySpec): Promise<Preview> {
  const spec = await withCollection(context.database, given);
  checkPlugins(spec);
  checkModels(spec, context.env);
  const { arms, gate, models, game, options, recorded = options, scene = recorded, seed, maxTokens, prices } = spec;
  const identity = [arms, gate, models, game, scene, seed, maxTokens, prices, versionsOf({ kind: "preview", spec })];
  const name = nameFrom("preview", [...identity, ...(spec.entries ?? [])]);
  const run = await ensureRun(context, { kind: "preview", name, spec });
  const line = openModels(context, { ...run, spec }, new AbortController().signal);
  const samples = await previewArms(spec, askersOf(context, run, line, true)).finally(() => line.close());
  const after = await runById(context.database, run.id);
  return { simulated: run.simulated, calls: after.calls, costUsd: spendOf(after).costUsd, samples };
}
