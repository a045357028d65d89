import { countClusters, nounsOf } from "@ceteris/experiment";
import { NotFoundError } from "@ceteris/input";
import { isSimulated, modelOf } from "@ceteris/models";
import { runById, runStateOf, runStateSchema, type Services } from "@ceteris/runner";
import { clustersOfRun, type Database, loadTasks, type Run } from "@ceteris/store";
import { LISTENER_QUESTIONS } from "@ceteris/wording/judges";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { validationIds } from "./queries";
import {
  type Done,
  examinedIn,
  inClusters,
  summarize,
  type ValidationResults,
  validationResultsSchema,
} from "./results";
import { type ValidationSpec, validationSpecSchema } from "./settings";
import { contrastsOf, type PassagePair, pairsOf } from "./versions";

export type Validation = Run<ValidationSpec>;

export const validationSummarySchema = runStateSchema
  .extend({
    ...validationSpecSchema.pick({ parts: true, models: true, file: true, seed: true }).shape,
    gate: z.string().nullable().describe("The gate of the passages' rewrites, if there are any."),
    /** What `games` counts in its results: games, or clusters of copies or of a scene's items. */
    cluster: z.string(),
  })
  .meta({ id: "ValidationSummary" });
export type ValidationSummary = z.output<typeof validationSummarySchema>;

export const validationDetailSchema = validationSummarySchema.extend({
  notes: z.array(z.string()),
  results: validationResultsSchema.nullable().describe("Null while it runs."),
});
export type ValidationDetail = z.output<typeof validationDetailSchema>;

/** The permutation tests take a second or two, and depend only on which tasks are done. */
const summaries = new LRUCache<string, ValidationResults>({ max: 8 });

export async function validationById(database: Database, id: string): Promise<Validation> {
  const run = await runById(database, id);
  if (run.kind !== "validation") throw new NotFoundError(`There is no validation ${id}.`);
  return run as Validation;
}

/** The cluster of each game that a validation read. A scene's passages hold their own. */
export async function clustersFor(
  database: Database,
  { parentId, spec: { rewriting } }: Pick<Validation, "parentId" | "spec">,
): Promise<number[]> {
  return parentId && !rewriting?.scene ? clustersOfRun(database, { id: parentId, spec: rewriting ?? undefined }) : [];
}

export async function doneIn(database: Database, run: Validation): Promise<Done[]> {
  const tasks = await loadTasks<Done["input"], Done["output"]>(database, run.id);
  const done = tasks.flatMap(({ input, output }) => (output ? { input, output } : []));
  return inClusters(done, await clustersFor(database, run));
}

export async function validationSummary(services: Services, run: Validation): Promise<ValidationSummary> {
  const { parts, models, file, seed, rewriting } = run.spec;
  const source = run.parentId ? await runById(services.database, run.parentId) : null;
  const simulated = run.simulated || Boolean(source?.simulated);
  const gate = ("rewriter" in models && rewriting?.gate) || null;
  const all = await clustersFor(services.database, run);
  const clusters = countClusters(all);
  return {
    ...(await runStateOf(services, run)),
    simulated,
    parts,
    models,
    file,
    seed,
    gate,
    cluster: nounsOf(rewriting ?? {}, clusters < all.length ? { clusters } : {}).cluster,
  };
}

/** Newest first. With no run, those that scored the judge on a file. */
export async function validationsOf(services: Services, runId: string | null): Promise<ValidationSummary[]> {
  const summarize = async (id: string): Promise<ValidationSummary> =>
    validationSummary(services, await validationById(services.database, id));
  return Promise.all((await validationIds(services.database, runId)).map(summarize));
}

function notesOn({ spec }: Validation, summary: ValidationSummary, results: ValidationResults | null): string[] {
  const { done = 0, planned = 0 } = summary.progress.tasks ?? {};
  const general: string[] = Object.values(LISTENER_QUESTIONS);
  const ownQuestion = results?.listeners?.scores.some(({ question }) => !general.includes(question));
  const simulated = [spec.judge, ...spec.listeners].some((name) => isSimulated(modelOf(name, spec)));
  const notes = [
    simulated && "A simulated judge or listener answers from word lists, which is not evidence about any real one.",
    !simulated && summary.simulated && "The texts come from a study with simulated models.",
    ownQuestion &&
      spec.listeners.some((name) => isSimulated(modelOf(name, spec))) &&
      "A simulated listener can't understand an arm's own question, and always answers \"neither\" to it.",
    results && done < planned && `These results are partial: ${done} of ${planned} tasks are done.`,
    results &&
      summary.progress.failed > 0 &&
      `${summary.progress.failed} kept failing. The same settings try them again.`,
  ];
  return [...notes.filter((note) => typeof note === "string"), ...spec.notes];
}

export async function validationDetail(services: Services, run: Validation): Promise<ValidationDetail> {
  const summary = await validationSummary(services, run);
  let results: ValidationResults | null = null;
  if (run.status !== "running") {
    const done = await doneIn(services.database, run);
    const key = `${run.id} ${done.length}`;
    results = summaries.get(key) ?? summarize(run.spec, done);
    summaries.set(key, results);
  }
  return { ...summary, notes: notesOn(run, summary, results), results };
}

/** Each passage that is available in both conditions, for every contrast of a validation. */
export async function passagePairs(database: Database, validationId: string): Promise<PassagePair[]> {
  const run = await validationById(database, validationId);
  const examined = examinedIn(await doneIn(database, run));
  return contrastsOf(run.spec.rewriting).flatMap((contrast) => pairsOf(examined, contrast));
}
