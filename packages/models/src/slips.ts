import type { JsonSchema } from "./call";
import { endOfObject, parse } from "./unwrap";

type Fields = Record<string, unknown>;

/** Names that say nothing about what they wrap. `{"rejected": {…}}` is no envelope. */
const ENVELOPES = new Set(["properties", "parameters", "arguments", "answer", "response", "result", "output", "json"]);
/** A model that copies the schema keeps these beside `properties`. */
const KEYWORDS = new Set(["$schema", "type", "title", "required", "additionalProperties"]);
const DEEPEST_ENVELOPE = 2;
const STRING_OR_LAST_COMMA = /"[^"\\]*(?:\\.[^"\\]*)*"|,(?=\s*[}\]])/gs;
const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const folded = (text: string): string => text.trim().toLowerCase();

/**
 * Escapes raw line breaks and tabs inside strings, and drops a comma that ends an object or a list. `jsonrepair` is not
 * used, because it guesses: it closes `{"P3": 1`, which may be a 10 cut short, and reads `"P2" or "P3"` as one text.
 */
function wellFormed(json: string): string {
  return json.replace(STRING_OR_LAST_COMMA, (found) =>
    found === "," ? "" : found.replace(/\\.|[\n\r\t]/gs, (character) => ESCAPES[character] ?? character),
  );
}

/**
 * The one object in a text, which may be a list's only item. `isAlone` says that nothing but a code fence is around
 * it. A text with two objects, or with an object or a list that never closes, has none.
 */
export function soleObject(text: string): { value: Fields; isAlone: boolean } | undefined {
  const start = text.indexOf("{");
  const end = start < 0 ? -1 : endOfObject(text, start);
  if (end < 0) return undefined;
  let [before, after] = [text.slice(0, start).trim(), text.slice(end).trim()];
  if (before.endsWith("[")) {
    const close = /^,?\s*\]/.exec(after);
    if (!close) return undefined;
    [before, after] = [before.slice(0, -1).trim(), after.slice(close[0].length).trim()];
  }
  if (after.includes("{") || /^[,\]]/.test(after)) return undefined;
  const value = parse(wellFormed(text.slice(start, end)));
  if (!isFields(value)) return undefined;
  return { value, isAlone: /^(```\w*)?$/.test(before) && /^`{0,3}$/.test(after) };
}

/** The object, and then what each envelope around the answer holds. `kind` is the name that the schema was sent under. */
export function unpacked(value: Fields, kind: string, depth = DEEPEST_ENVELOPE): Fields[] {
  const [key = "", ...others] = Object.keys(value).filter((name) => !KEYWORDS.has(name));
  const inner = value[key];
  const isEnvelope = depth > 0 && others.length === 0 && (key === kind || ENVELOPES.has(folded(key)));
  return isEnvelope && isFields(inner) ? [value, ...unpacked(inner, kind, depth - 1)] : [value];
}

/** A field that is given under two spellings is set to `{}`, which no question takes for an answer. */
function fieldsAs(properties: Record<string, JsonSchema>, value: Fields): Fields {
  const names = Object.keys(properties);
  const fields = new Map<string, unknown>();
  for (const [key, item] of Object.entries(value)) {
    const [name, ...alike] = names.includes(key) ? [key] : names.filter((known) => folded(known) === folded(key));
    if (name === undefined || alike.length > 0) fields.set(key, item);
    else fields.set(name, fields.has(name) ? {} : spelledAs(properties[name] as JsonSchema, item));
  }
  return Object.fromEntries(fields);
}

/** Whether an object has the tag that marks this case of an `anyOf`: its first field, which has one legal value. */
function isCase({ properties = {} }: JsonSchema, value: unknown): boolean {
  const [[name, tag] = []] = Object.entries(properties as Record<string, { enum?: string[] }>);
  const given = isFields(value) && name !== undefined ? value[name] : undefined;
  return typeof given === "string" && tag?.enum?.length === 1 && folded(given) === folded(String(tag.enum[0]));
}

/** Gives keys the schema's letter case, and takes off or puts on the quotes of a number or a truth value. */
export function spelledAs(schema: JsonSchema, value: unknown): unknown {
  const { anyOf, properties, items, type, enum: options } = schema;
  if (Array.isArray(anyOf)) {
    const fitting = anyOf.filter((option) => isCase(option, spelledAs(option, value)));
    return fitting.length === 1 ? spelledAs(fitting[0], value) : value;
  }
  if (isFields(properties) && isFields(value)) return fieldsAs(properties as Record<string, JsonSchema>, value);
  if (isFields(items) && Array.isArray(value)) return value.map((item) => spelledAs(items, item));
  if (typeof value === "string") {
    const word = folded(value);
    if ((type === "integer" || type === "number") && /^[+-]?\d+(\.\d+)?$/.test(word)) return Number(word);
    if (type === "boolean" && (word === "true" || word === "false")) return word === "true";
  }
  const isBare = typeof value === "number" || typeof value === "boolean";
  return isBare && Array.isArray(options) && options.includes(String(value)) ? String(value) : value;
}

/**
 * Some servers return a whole structured answer in the reasoning field. Only a finished reply that is one object and nothing else
 * is taken for it, since an object amid thoughts may be a draft.
 */
export function answerInReasoning(reasoning: string | undefined, finishReason: string | undefined): string {
  return reasoning && (finishReason ?? "stop") === "stop" && soleObject(reasoning)?.isAlone ? reasoning : "";
}
