import { gameOf } from "@ceteris/experiment";
import { openMeasurer } from "@ceteris/features/measures";
import { isStudy } from "@ceteris/features/study";
import { InputError, quote } from "@ceteris/input";
import { budgetUnder, type Context, checkModels, launchTasks, nameFrom, ownName, versionsOf } from "@ceteris/runner";
import { type Database, listGames, loadGame, type Run, withItems } from "@ceteris/store";
import { estimatePlan, type ValidationEstimate } from "./estimate";
import { gamesOf } from "./perform";
import { gamesToRead, planValidation, type ValidationWork } from "./plan";
import { deliveredRewrites, earlierOutputs } from "./queries";
import type { ValidationSettings, ValidationSpec } from "./settings";
import { clustersFor } from "./views";
import { knowing } from "./work";

/** `parentId` is the run whose games it reads; null when it scores the judge on a file. */
export type SourcedWork = ValidationWork & { parentId: string | null };

const ALL_GAMES = 2 ** 30;

export function checkSource(run: Run): void {
  if (!isStudy(run) && run.kind !== "import")
    throw new InputError(`Only a study or imported games can be validated, and ${quote(run.name)} is a ${run.kind}.`);
}

export async function planFor(database: Database, source: Run, settings: ValidationSettings): Promise<SourcedWork> {
  checkSource(source);
  const study = isStudy(source) ? source.spec : null;
  const finished = (await listGames(database, source.id, 1, ALL_GAMES)).filter(({ status }) => status === "done");
  const games = [];
  for (const { number, gameId } of gamesToRead(study, finished, settings.games))
    games.push({ number, transcript: await loadGame(database, gameId) });
  const labelsRewrites = settings.parts?.includes("politeness") ?? true;
  const material = {
    name: ownName(source.name),
    study,
    actOf: study ? gameOf(study).actOf : undefined,
    games,
    finished: finished.length,
    delivered: labelsRewrites ? await deliveredRewrites(database, source.id) : [],
  };
  const { spec, tasks } = planValidation(material, settings);
  return { spec: { ...spec, ...budgetUnder(source, settings.budgetUsd) }, tasks, parentId: source.id };
}

/** The tasks, each with what earlier validations found for it. */
async function informedTasks(database: Database, plan: SourcedWork): Promise<ValidationWork["tasks"]> {
  const { spec, tasks, parentId } = plan;
  const names = tasks.map(({ name }) => name);
  const earlier = await earlierOutputs(database, parentId, versionsOf({ kind: "validation", spec }), names);
  return tasks.map(({ name, input }) => ({ name, input: knowing(input, earlier.get(name) ?? []) }));
}

export async function estimateValidation({ database, env }: Context, plan: SourcedWork): Promise<ValidationEstimate> {
  checkModels(plan.spec, env);
  const tasks = await informedTasks(database, plan);
  return estimatePlan({ spec: plan.spec, tasks }, gamesOf(database, plan.parentId), await clustersFor(database, plan));
}

/** The same plan resumes its run. Another plan is a new run, which takes over whatever an earlier one finished. */
export async function launchValidation(context: Context, plan: SourcedWork): Promise<Run<ValidationSpec>> {
  const { spec, tasks, parentId } = plan;
  const { parts, judge, listeners, prices, file } = spec;
  const { prompts, gate } = versionsOf({ kind: "validation", spec });
  const identity = [parentId, parts, judge, listeners, prices, file, tasks, prompts];
  const name = nameFrom("validation", gate ? [...identity, gate] : identity);
  // A fault in the measures' settings should show before any call is paid for.
  if (parts.includes("passages")) await openMeasurer(context.env);
  const informed = await informedTasks(context.database, plan);
  // A scene's items stay with its study, from which each task takes them.
  const stored = { ...spec, rewriting: spec.rewriting && withItems(spec.rewriting, []) };
  return launchTasks(context, { kind: "validation", name, parentId: parentId ?? undefined, spec: stored }, informed);
}
