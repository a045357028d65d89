import { type Json, jsonSchema } from "@ceteris/engine";
import { columnKey, InputError } from "@ceteris/input";
import { z } from "zod";

export const itemSchema = z.record(z.string(), jsonSchema);
export type Item = z.output<typeof itemSchema>;

export interface ItemsFile {
  items: Item[];
  /** Where each item stands, such as `answers.csv, line 4` or `logs.json, row 3`. */
  places: string[];
}

/** Throws. Its cause starts in lower case and has no last full stop, so that the caller can put a place before it. */
export type Fault = (cause: string) => never;

const MOST_LEVELS = 64;

export function faultAt(place: string): Fault {
  return (cause) => {
    throw new InputError(`${place}: ${cause}.`);
  };
}

export function isObject(value: unknown): value is Item {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An item's field: by its exact name, else as columns are matched, else by a dotted path such as `metadata.topic`. */
export function fieldOf(item: Item, name: string): Json | undefined {
  const whole = partOf(item, name);
  return whole === undefined && name.includes(".") ? name.split(".").reduce<Json | undefined>(partOf, item) : whole;
}

function partOf(value: Json | undefined, name: string): Json | undefined {
  if (Array.isArray(value)) return /^\d+$/.test(name) ? value[Number(name)] : undefined;
  if (!isObject(value)) return undefined;
  if (Object.hasOwn(value, name)) return value[name];
  const wanted = columnKey(name.normalize("NFC"));
  const key = Object.keys(value).find((written) => columnKey(written.normalize("NFC")) === wanted);
  return key === undefined ? undefined : value[key];
}

/** Refuses what could be neither stored nor sent: NUL, half a surrogate pair, and nesting without end. */
export function checkItem(item: Item, fault: Fault): void {
  for (const [name, value] of Object.entries(item)) {
    const flaw = flawOf(name, 1) ?? flawOf(value, MOST_LEVELS);
    if (flaw) fault(`the field ${JSON.stringify(name)} ${flaw}`);
  }
}

function flawOf(value: Json, levelsLeft: number): string | undefined {
  if (typeof value === "string") {
    if (value.includes("\0")) return "holds a NUL character (\\u0000)";
    return value.isWellFormed() ? undefined : "holds half a surrogate pair, as when an emoji is cut in two";
  }
  if (typeof value !== "object" || value === null) return undefined;
  if (levelsLeft === 0) return `nests more than ${MOST_LEVELS} levels deep`;
  for (const inner of Array.isArray(value) ? value : Object.entries(value).flat()) {
    const flaw = flawOf(inner, levelsLeft - 1);
    if (flaw) return flaw;
  }
  return undefined;
}
