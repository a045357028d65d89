// A scene's items and tools can be many megabytes, so the form passes them by reference and copies only the rest.

import type { StudyInput } from "@ceteris/experiment";
import type { ParsedItems } from "@ceteris/features/study";
import type { FieldFault } from "../../../../ui";

const LISTS = ["items", "tools"] as const;

type Lists = Partial<Record<(typeof LISTS)[number], unknown[]>>;

/** What is known of a list that came from a file. */
export type ListFile = { name: string } & Partial<Omit<ParsedItems, "items">>;

const files = new WeakMap<unknown[], ListFile>();
const numbers = new WeakMap<unknown[], number>();
let counted = 0;

export function fromFile<Entry>(list: Entry[], file: ListFile | undefined): Entry[] {
  if (file) files.set(list, file);
  return list;
}

export function fileOf(list: unknown): ListFile | undefined {
  return Array.isArray(list) ? files.get(list) : undefined;
}

export function listsOf({ scene }: StudyInput): Lists {
  return Object.fromEntries(LISTS.flatMap((key) => (Array.isArray(scene?.[key]) ? [[key, scene[key]]] : [])));
}

export function withLists(draft: StudyInput, lists: Partial<Record<keyof Lists, unknown>>): StudyInput {
  return draft.scene ? { ...draft, scene: { ...draft.scene, ...lists } as StudyInput["scene"] } : draft;
}

export function withoutLists(draft: StudyInput): StudyInput {
  return withLists(draft, { items: [], tools: undefined });
}

/** A short text that changes whenever one of the lists is replaced. */
export function listsKey(draft: StudyInput): string {
  const lists = Object.values(listsOf(draft));
  for (const list of lists) if (!numbers.has(list)) numbers.set(list, ++counted);
  return lists.map((list) => numbers.get(list)).join();
}

/** A short text that changes whenever the study does. */
export function draftKey(draft: StudyInput): string {
  return `${listsKey(draft)} ${JSON.stringify(withoutLists(draft))}`;
}

const MOST_INLINE = { rows: 200, characters: 32_000 };

function fitsInline(list: unknown[]): boolean {
  const isFlat = (row: unknown): boolean => Object.values(row ?? {}).every((value) => typeof value !== "object");
  return list.length <= MOST_INLINE.rows && list.every(isFlat) && JSON.stringify(list).length <= MOST_INLINE.characters;
}

/** The lists that the study file names and does not hold: those from a file, and any other but a small table. */
export function namedLists(draft: StudyInput): { key: keyof Lists; name: string; list: unknown[] }[] {
  const lists = listsOf(draft);
  return LISTS.flatMap((key) => {
    const list = lists[key];
    const name = list && (fileOf(list)?.name ?? (fitsInline(list) ? undefined : `${draft.name}-${key}.json`));
    return list && name ? { key, name, list } : [];
  });
}

/** The server gets a list, so it knows an item only by its number. This puts its file and row back. */
export function withPlace(error: Error & { field?: FieldFault }, { scene }: StudyInput): Error {
  const [top, list, index] = error.field?.path ?? [];
  if (top !== "scene" || list !== "items" || typeof index !== "number") return error;
  const place = fileOf(scene?.items)?.places?.[index];
  const problem = `${place ? `${place} (item ${index + 1})` : `item ${index + 1}`}: ${error.field?.problem}`;
  return Object.assign(new Error(error.message), { field: { path: [top, list], problem } });
}
