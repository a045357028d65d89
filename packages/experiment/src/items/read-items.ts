import { checkSize, decodeText, InputError, readBytes } from "@ceteris/input";
import { evalItems, isEvalLog } from "./inspect";
import { checkItem, faultAt, type ItemsFile } from "./item";
import { jsonItems } from "./json-items";
import { tableItems } from "./table-items";

export const ITEMS_BYTES: number = 64_000_000;

/** `wanted` are the fields that the scene uses, if known. They help to find a table's header, which must have them. */
export function parseItems(bytes: Uint8Array, fileName: string, wanted: readonly string[]): ItemsFile {
  checkSize(bytes.length, ITEMS_BYTES, fileName);
  const file = isEvalLog(fileName)
    ? evalItems(bytes, fileName, ITEMS_BYTES)
    : textItems(decodeText(bytes, fileName), fileName, wanted);
  if (file.items.length === 0) throw new InputError(`${fileName} has no items.`);
  for (const [index, item] of file.items.entries()) checkItem(item, faultAt(file.places[index] as string));
  return file;
}

export async function readItems(path: string, shownName: string, wanted: readonly string[]): Promise<ItemsFile> {
  return parseItems(await readBytes(path, ITEMS_BYTES, shownName), shownName, wanted);
}

function textItems(text: string, fileName: string, wanted: readonly string[]): ItemsFile {
  if (!/[^\s,;]/.test(text)) throw new InputError(`${fileName} is empty.`);
  const isJson = /\.(?:json|jsonl|ndjson)$/i.test(fileName) || /^\s*(?:\[\s*)*\{\s*"/.test(text);
  return (isJson ? jsonItems : tableItems)(text, fileName, wanted);
}
