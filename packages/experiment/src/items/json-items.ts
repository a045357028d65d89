import type { Json } from "@ceteris/engine";
import { InputError, LINE_END } from "@ceteris/input";
import { printParseErrorCode, visit } from "jsonc-parser";
import { isSetting } from "./conversation";
import { inspectItems, isInspectLog } from "./inspect";
import { faultAt, fieldOf, type Item, type ItemsFile, isObject } from "./item";
import { jsonOf, standardJson } from "./json";
import { looksLikeMessage } from "./message";

interface Row {
  value: Json;
  place: string;
}

/** The items of a JSON file, or of one with a JSON value on each line. */
export function jsonItems(text: string, fileName: string, wanted: readonly string[]): ItemsFile {
  const whole = jsonOf(text);
  if (isInspectLog(whole)) return inspectItems(whole, fileName);
  const byLine = /\.(?:jsonl|ndjson)$/i.test(fileName) && isObject(whole) && !/[\r\n]/.test(text.trim());
  const rows = whole === undefined || byLine ? lineRows(text, fileName) : listRows(whole, fileName, wanted);
  const values = rows.map(({ value }) => value);
  const wantsTheirFields = values.some((value) => isObject(value) && hasAll(value, wanted));
  if (isConversation(values) && !wantsTheirFields) return { items: [{ messages: values }], places: [fileName] };
  // A system prompt or tools beside the list of items belong to every one of them.
  const settings = isObject(whole) ? Object.entries(whole).filter(([name]) => isSetting(name)) : [];
  const items = rows.map((row) => ({ ...Object.fromEntries(settings), ...itemOf(row) }));
  return { items, places: rows.map(({ place }) => place) };
}

function hasAll(item: Item, wanted: readonly string[]): boolean {
  return wanted.length > 0 && wanted.every((name) => fieldOf(item, name) !== undefined);
}

function isConversation(value: Json): boolean {
  return Array.isArray(value) && value.some(looksLikeMessage) && value.every(isMessageOrEvent);
}

/** Some logs list calls and reasoning among the messages, each with a type and no speaker. */
function isMessageOrEvent(value: Json): boolean {
  return isObject(value) && (looksLikeMessage(value) || "from" in value || "type" in value);
}

function itemOf({ value, place }: Row): Item {
  if (isObject(value)) return value;
  if (isConversation(value)) return { messages: value };
  return faultAt(place)('an item must have named fields, as in {"text": "…"}, or be a list of messages');
}

function lineRows(text: string, fileName: string): Row[] {
  const lines = text.split(LINE_END);
  const first = lines.find((line) => line.trim() !== "") as string;
  if (jsonOf(first) === undefined && !/\.(?:jsonl|ndjson)$/i.test(fileName)) throw syntaxError(text, fileName, 1);
  return lines.flatMap((line, index) => {
    if (line.trim() === "") return [];
    // Files that were joined keep each one's byte-order mark, which counts as a space here.
    const value = jsonOf(line.trim());
    if (value === undefined) throw syntaxError(line, fileName, index + 1);
    return [{ value, place: `${fileName}, line ${index + 1}` }];
  });
}

function listRows(whole: Json, fileName: string, wanted: readonly string[]): Row[] {
  const list = isObject(whole) ? listIn(whole, fileName, wanted) : whole;
  if (!Array.isArray(list)) return [{ value: whole, place: fileName }];
  return list.map((value, index) => ({ value, place: `${fileName}, row ${index + 1}` }));
}

/** The list of items that an object holds, or null if the object is itself the only item. */
function listIn(whole: Item, fileName: string, wanted: readonly string[]): Json[] | null {
  const values = Object.values(whole);
  const lists = Object.entries(whole).filter(
    (entry): entry is [string, Json[]] =>
      !isSetting(entry[0]) && Array.isArray(entry[1]) && entry[1].some((row) => isObject(row) || isConversation(row)),
  );
  const fitting = lists.filter(([, [first]]) => isObject(first) && hasAll(first, wanted));
  if (fitting.length === 0 && (hasAll(whole, wanted) || values.some(isConversation))) return null;
  const candidates = fitting.length > 0 ? fitting : lists;
  const fault = faultAt(fileName);
  if (candidates.length > 1) {
    fault(`it holds several lists that could be the items: ${candidates.map(([name]) => name).join(", ")}. Keep one`);
  }
  if (candidates[0]) return candidates[0][1];
  if (values.every((value) => typeof value === "object" && value !== null)) {
    fault('it holds no list of items. Write one object for each item, as pandas does with orient="records"');
  }
  return null;
}

/** JSON.parse doesn't always say where it failed, so a second parser finds the place. */
function syntaxError(text: string, fileName: string, firstLine: number): InputError {
  try {
    const onError = (code: number, _offset: number, _length: number, line: number, column: number): never => {
      const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
      throw new InputError(
        `${fileName}, line ${firstLine + line}: this is not valid JSON. ${cause} at character ${column + 1}.`,
      );
    };
    visit(standardJson(text), { onError }, { disallowComments: true });
  } catch (error) {
    if (error instanceof InputError) return error;
    // It runs out of stack on endless nesting, and then the first line has to do.
    if (!(error instanceof RangeError)) throw error;
  }
  return new InputError(`${fileName}, line ${firstLine}: this is not valid JSON.`);
}
