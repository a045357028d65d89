import { counted } from "@ceteris/experiment";
import { runNameOf } from "@ceteris/features/import";
import { HiddenError, InputError, NotFoundError, parseInput, quote } from "@ceteris/input";
import { type Context, runById } from "@ceteris/runner";
import { type Database, findRun, type Run } from "@ceteris/store";
import { z } from "zod";
import { drawItems } from "./items";
import type { AnnotationTask, Link } from "./replies";
import { formatLabels, reportOf } from "./report";
import { newTaskBody, type SheetFile } from "./requests";
import { addFile, finishIfWhole, isDone, itemsFor, labelledBy, stateOf } from "./sheets";
import { sourceOf } from "./sources";
import { createAnnotation, listAnnotations, loadAnnotation } from "./tables/annotations";
import { issueToken, raterById } from "./tables/raters";

/** A study or a run of imported games, by its name or its id. */
export async function annotatedRun(database: Database, run: string): Promise<Run> {
  const found =
    (await findRun(database, { name: run })) ??
    (await findRun(database, { name: runNameOf(run) })) ??
    (z.guid().safeParse(run).success && (await findRun(database, { id: run })));
  if (found && (found.kind === "study" || found.kind === "import")) return found;
  throw new NotFoundError(`There is no study, and no run of imported games, named ${quote(run)}.`);
}

export async function taskById(database: Database, id: string): Promise<AnnotationTask> {
  const task = await loadAnnotation(database.query, id);
  const { name, kind, source, seed, prompt, intended, opposite, items, raters, adjudicator } = task;
  const stages = { waiting: "labelling", open: "adjudicating", finished: "done" } as const;
  const stage = stages[stateOf(task, adjudicator)];
  return {
    ...{ id, name, kind, source, seed, prompt, intended, opposite },
    simulated: (await runById(database, task.runId)).simulated,
    stage,
    items: items.length,
    people: [...raters, adjudicator].map((rater) => ({
      id: rater.id,
      name: rater.name,
      adjudicates: rater.adjudicates,
      state: stateOf(task, rater),
      linked: rater.linked,
      labelled: labelledBy(task, rater),
      items: itemsFor(task, rater).length,
    })),
    // The researcher often rates or adjudicates too, and could read the others' labels from a confusion matrix.
    report: stage === "done" ? reportOf(task) : null,
  };
}

export async function tasksOf(database: Database, run: Run): Promise<AnnotationTask[]> {
  return Promise.all((await listAnnotations(database, run.id)).map(({ id }) => taskById(database, id)));
}

export async function labelsFileOf(database: Database, id: string): Promise<string> {
  const task = await loadAnnotation(database.query, id);
  if (!isDone(task))
    throw new HiddenError("The labels are hidden until every rater and the adjudicator have finished.");
  return formatLabels(task, (await runById(database, task.runId)).simulated);
}

/** The token follows `#`, which a browser sends to no server, proxy or log. */
export async function newLink(database: Database, raterId: string): Promise<Link> {
  return { rater: raterId, path: `/rate#${await issueToken(database, raterId)}` };
}

export async function makeTask(
  database: Database,
  run: Run,
  input: z.input<typeof newTaskBody>,
): Promise<{ task: AnnotationTask; links: Link[] }> {
  const request = parseInput(newTaskBody, input);
  const { name, raters, adjudicator, seed } = request;
  const people = [...raters, adjudicator].map((person) => person.toLowerCase());
  const twice = people.find((person, index) => people.indexOf(person) < index);
  if (twice)
    throw new InputError(`${quote(twice)} is named twice. The raters and the adjudicator are different people.`);
  const { candidates, ...settings } = await sourceOf(database, run, request);
  const items = drawItems(candidates, request.items, seed);
  if (items.length === 0)
    throw new InputError(`${quote(run.name)} has no ${settings.source} for this task to label yet.`);
  const id = await createAnnotation(database, { ...settings, runId: run.id, name, seed }, items, request);
  if (!id) throw new InputError(`${quote(run.name)} has a task named ${quote(name)} already. Choose another name.`);
  const links = await Promise.all((await taskById(database, id)).people.map((rater) => newLink(database, rater.id)));
  return { task: await taskById(database, id), links };
}

/** Someone who labels in a spreadsheet has no button to press, so a whole sheet is handed in for them. */
export async function collectSheet(context: Context, raterId: string, file: SheetFile): Promise<AnnotationTask> {
  const { database } = context;
  const whose = await raterById(database, raterId);
  await addFile(database, whose, file);
  await finishIfWhole(context, whose);
  return taskById(database, whose.annotationId);
}

/** What goes with annotation tasks, in words. */
export async function contentsOfTasks(
  { prisma }: Database,
  where: { id: string } | { runId: { in: string[] } },
): Promise<string[]> {
  const tasks = await prisma.annotation.count({ where });
  const labels = await prisma.label.count({ where: { rater: { annotation: where } } });
  return tasks > 0
    ? [`${counted(tasks, "annotation task")}, with ${counted(labels, "label")} and the raters' links`]
    : [];
}

/** Deletes a task with its sheets and labels, and says what went. */
export async function deleteTask(database: Database, id: string): Promise<{ goes: string[] }> {
  const goes = await contentsOfTasks(database, { id });
  if (goes.length === 0) throw new NotFoundError(`There is no annotation task ${id}.`);
  await database.prisma.annotation.deleteMany({ where: { id } });
  return { goes };
}
