import { InputError } from "@ceteris/models";
import type { Database } from "@ceteris/store";
import {
  type Annotation,
  changeAnnotation,
  findRater,
  loadAnnotation,
  type Rater,
  raterWithToken,
  saveLabels,
  setFinished,
} from "@ceteris/store/annotation";
import {
  disputed,
  formatSheet,
  type Label,
  type NumberedItem,
  type Placed,
  parseSheet,
  placeItems,
  type Question,
  questionsOf,
  showItem,
} from "@ceteris/study/annotation";
import type { Context } from "../context";
import { NotFoundError } from "../errors";
import type { Sheet, SheetState } from "./replies";

/** Which sheet of which task. */
export interface Whose {
  id: string;
  annotationId: string;
}

const CLOSED: Record<Exclude<SheetState, "open">, string> = {
  waiting: "This sheet opens when every rater has finished.",
  finished: "This sheet has been handed in, so it can't change unless the researcher reopens it.",
};

export async function byToken(database: Database, token: string): Promise<Whose> {
  const found = await raterWithToken(database, token);
  if (!found)
    throw new NotFoundError("This link opens no sheet. It may be cut short, or have been replaced by a new one.");
  return found;
}

export async function byId(database: Database, id: string): Promise<Whose> {
  const found = await findRater(database, id);
  if (!found) throw new NotFoundError(`There is no rater ${id}.`);
  return found;
}

function allFinished({ raters }: Annotation): boolean {
  return raters.every(({ finished }) => finished);
}

export function itemsFor(task: Annotation, rater: Rater): NumberedItem[] {
  if (!rater.adjudicates) return task.items;
  return allFinished(task) ? disputed({ ...task, questions: questionsOf(task) }) : [];
}

export function stateOf(task: Annotation, rater: Rater): SheetState {
  if (rater.adjudicates && !allFinished(task)) return "waiting";
  return rater.finished || itemsFor(task, rater).length === 0 ? "finished" : "open";
}

export function labelledBy(task: Annotation, rater: Rater): number {
  const questions = questionsOf(task);
  return itemsFor(task, rater).filter(({ number }) => questions.every(({ name }) => rater.answers.get(number)?.[name]))
    .length;
}

function personIn(task: Annotation, { id }: Whose): Rater {
  return task.raters.find((rater) => rater.id === id) ?? task.adjudicator;
}

export async function sheetOf({ query }: Database, whose: Whose): Promise<Sheet> {
  const task = (await loadAnnotation(query, whose.annotationId)) as Annotation;
  const rater = personIn(task, whose);
  return {
    name: rater.name,
    adjudicates: rater.adjudicates,
    state: stateOf(task, rater),
    questions: questionsOf(task),
    items: placeItems(itemsFor(task, rater), rater.seed).map((placed) =>
      showItem(task.kind, placed, rater.answers.get(placed.item.number)),
    ),
  };
}

export async function sheetFileOf(database: Database, whose: Whose): Promise<string> {
  const { state, questions, items } = await sheetOf(database, whose);
  if (state === "waiting") throw new InputError(CLOSED.waiting);
  if (items.length === 0) throw new InputError("The raters agreed on every item, so this sheet is empty.");
  return formatSheet(questions, items);
}

/** Stores all that `read` finds for an open sheet, or nothing. */
export function addLabels(
  database: Database,
  whose: Whose,
  read: (sheet: Placed[], questions: Question[]) => Label[],
): Promise<number> {
  return changeAnnotation(database, whose.annotationId, async (task, query) => {
    const rater = personIn(task, whose);
    const state = stateOf(task, rater);
    if (state !== "open") throw new InputError(CLOSED[state]);
    const labels = read(placeItems(itemsFor(task, rater), rater.seed), questionsOf(task));
    await saveLabels(query, rater.id, labels);
    return labels.length;
  });
}

export function addFile(
  database: Database,
  whose: Whose,
  { file, csv }: { file: string; csv: string },
): Promise<number> {
  return addLabels(database, whose, (sheet, questions) => parseSheet(csv, file, questions, sheet));
}

/** Hands in a sheet that has every answer. Gives the number of items that lack one. */
export async function finishIfWhole({ database, log }: Context, whose: Whose): Promise<number> {
  const { left, last } = await changeAnnotation(database, whose.annotationId, async (task, query) => {
    const rater = personIn(task, whose);
    const state = stateOf(task, rater);
    if (state === "waiting") throw new InputError(CLOSED.waiting);
    const left = itemsFor(task, rater).length - labelledBy(task, rater);
    if (left > 0 || state === "finished") return { left, last: false };
    await setFinished(query, rater.id, true);
    rater.finished = true;
    return { left, last: stateOf(task, task.adjudicator) === "finished" };
  });
  // People's labels can't be made again by resuming.
  if (last)
    await database.snapshot().catch(({ message }: Error) => log.warn({ error: message }, "the snapshot failed"));
  return left;
}

/** The researcher's way to close a sheet as it stands, or to reopen one. */
export function setState(database: Database, whose: Whose, finished: boolean): Promise<void> {
  return changeAnnotation(database, whose.annotationId, async (task, query) => {
    if (stateOf(task, personIn(task, whose)) === "waiting") throw new InputError(CLOSED.waiting);
    await setFinished(query, whose.id, finished);
    // What is in dispute may now change.
    if (!finished) await setFinished(query, task.adjudicator.id, false);
  });
}
