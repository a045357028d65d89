import type { Json } from "@ceteris/engine";
import { checkItem, type Fault } from "./item";

const QUOTE_OR_NUMBER = /\\["\\]|"|-?(?:NaN|Infinity|\d[\d.eE+-]*)/g;

/** Python writes NaN for a missing number, and a long whole number would lose its last digits. They become null and text. */
export function standardJson(text: string): string {
  if (!/NaN|Infinity|\d{16}/.test(text)) return text;
  let inString = false;
  return text.replace(QUOTE_OR_NUMBER, (token) => {
    if (token === '"') inString = !inString;
    if (inString) return token;
    if (/^-?[NI]/.test(token)) return "null";
    return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
  });
}

/** Undefined if the text is not JSON. */
export function jsonOf(text: string): Json | undefined {
  try {
    return JSON.parse(standardJson(text));
  } catch {
    return undefined;
  }
}

/** A table's cell can hold a list only as JSON text. Any other value is given back as it is. */
export function unpacked(value: Json, field: string, fault: Fault): Json {
  if (typeof value !== "string") return value;
  const inner = jsonOf(value);
  if (inner === undefined) {
    const advice = /^\s*\[?\s*\{\s*'/.test(value)
      ? ". It looks like Python's own notation: write it with json.dumps"
      : "";
    return fault(`the field "${field}" holds text that is not JSON${advice}`);
  }
  checkItem({ [field]: inner }, fault);
  return inner;
}
