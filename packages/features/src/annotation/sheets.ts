import { InputError, quote } from "@ceteris/input";
import type { Context } from "@ceteris/runner";
import type { Database } from "@ceteris/store";
import type { NumberedItem } from "./items";
import { fixedIn, type Question } from "./questions";
import type { Sheet, SheetState } from "./replies";
import { disputed } from "./report";
import type { SheetFile } from "./requests";
import { type Label, type Placed, placeItems, showItem } from "./sheet";
import { formatSheet, parseSheet } from "./sheet-file";
import {
  type Annotation,
  changeAnnotation,
  loadAnnotation,
  type Rater,
  saveLabels,
  setFinished,
} from "./tables/annotations";
import type { Whose } from "./tables/raters";

const CLOSED: Record<Exclude<SheetState, "open">, string> = {
  waiting: "This sheet opens when every rater has finished.",
  finished: "This sheet has been handed in, so it can't change unless the researcher reopens it.",
};

function allFinished({ raters }: Annotation): boolean {
  return raters.every(({ finished }) => finished);
}

export function itemsFor(task: Annotation, rater: Rater): NumberedItem[] {
  if (!rater.adjudicates) return task.items;
  return allFinished(task) ? disputed(task) : [];
}

export function stateOf(task: Annotation, rater: Rater): SheetState {
  if (rater.adjudicates && !allFinished(task)) return "waiting";
  return rater.finished || itemsFor(task, rater).length === 0 ? "finished" : "open";
}

/** Until then, nobody may see a label but the person who is still giving it. */
export function isDone(task: Annotation): boolean {
  return stateOf(task, task.adjudicator) === "finished";
}

export function labelledBy(task: Annotation, rater: Rater): number {
  const isWhole = ({ number }: NumberedItem): boolean =>
    task.questions.every(({ name }) => rater.answers.get(number)?.[name]);
  return itemsFor(task, rater).filter(isWhole).length;
}

function personIn(task: Annotation, { id }: Whose): Rater {
  return task.raters.find((rater) => rater.id === id) ?? task.adjudicator;
}

export async function sheetOf({ query }: Database, whose: Whose): Promise<Sheet> {
  const task = await loadAnnotation(query, whose.annotationId);
  const rater = personIn(task, whose);
  const state = stateOf(task, rater);
  // The researcher often rates or adjudicates too, and can make a link to any sheet.
  const showsAnswers = isDone(task) || (whose.byLink && state === "open");
  return {
    name: rater.name,
    adjudicates: rater.adjudicates,
    state,
    questions: task.questions,
    items: placeItems(itemsFor(task, rater), rater.seed).map((placed) =>
      showItem(task.kind, placed, showsAnswers ? rater.answers.get(placed.item.number) : {}),
    ),
  };
}

export async function sheetFileOf(database: Database, whose: Whose): Promise<string> {
  const { state, questions, items } = await sheetOf(database, whose);
  if (state === "waiting") throw new InputError(CLOSED.waiting);
  if (items.length === 0) throw new InputError("The raters agreed on every item, so this sheet is empty.");
  return formatSheet(questions, items);
}

function checkNotFixed(task: Annotation, rater: Rater, sheet: readonly Placed[], labels: readonly Label[]): void {
  for (const { item, question, answer } of labels) {
    const given = rater.answers.get(item) ?? {};
    if (given[question] === answer || !fixedIn(task.questions, given).includes(question)) continue;
    const { code } = sheet.find((placed) => placed.item.number === item) as Placed;
    throw new InputError(
      `The ${question} of item ${quote(code)} was saved as ${given[question]} before its original was shown, so it can't change. Reload the page to see what is saved.`,
    );
  }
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
    const sheet = placeItems(itemsFor(task, rater), rater.seed);
    const labels = read(sheet, task.questions);
    if (whose.byLink) checkNotFixed(task, rater, sheet, labels);
    await saveLabels(query, rater.id, labels);
    return labels.length;
  });
}

export function addFile(database: Database, whose: Whose, { file, csv }: SheetFile): Promise<number> {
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
    return { left, last: isDone(task) };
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
