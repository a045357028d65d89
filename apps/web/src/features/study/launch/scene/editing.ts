import type { Item, SceneInput } from "@ceteris/experiment";
import type { Editing } from "../draft";

/** The form changes single settings of the scene itself, so whatever it has no field for stays as it is. */
export interface SceneEditing extends Editing {
  scene: SceneInput;
  set(changes: Partial<SceneInput>): void;
}

export function itemsOf({ items }: SceneInput): Item[] {
  return Array.isArray(items) ? (items as Item[]) : [];
}

export const template = (column: string): string => `{{${column}}}`;

export function treatedTurn({ turns = [], treat, at }: SceneInput): number {
  return turns[at === "last" ? "findLastIndex" : "findIndex"](({ speaker }) => speaker === treat);
}

/** The record with one key renamed in its place, or with a `to` of null removed. */
export function renamed<Value>(record: Record<string, Value>, from: string, to: string | null): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(record).flatMap(([key, value]) =>
      key !== from ? [[key, value]] : to === null ? [] : [[to, value]],
    ),
  );
}

/** `wanted`, with a number after it if that is taken. */
export function freeName(wanted: string, taken: readonly string[]): string {
  const isTaken = (name: string): boolean => taken.some((other) => other.toLowerCase() === name.toLowerCase());
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}_${number}`;
  return name;
}
