import { isObject } from "@ceteris/experiment";
import { InputError, parseTable } from "@ceteris/input";

export interface FileRecord {
  /** Such as `agents.jsonl, line 3`. */
  place: string;
  fields: Record<string, unknown>;
}

function recordAt(place: string, fields: unknown): FileRecord {
  if (!isObject(fields)) throw new InputError(`${place}: a profile must be a set of fields.`);
  return { place, fields };
}

function jsonIn(text: string): { value: unknown } | { cause: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { cause: (error as Error).message };
  }
}

/** The records of a CSV table, of JSON lines, or of JSON: one record, a list of them, or a set of them by id. */
export function recordsIn(text: string, file: string): FileRecord[] {
  if (!/^\s*[[{]/.test(text)) {
    const { columns, rows } = parseTable(text, file, []);
    return rows.map((row) =>
      recordAt(`${file}, line ${row.line}`, Object.fromEntries(columns.map((name) => [name, row.text(name)]))),
    );
  }
  const whole = jsonIn(text);
  if ("value" in whole) {
    const inner = Object.entries(whole.value as object);
    if (Array.isArray(whole.value))
      return whole.value.map((item, index) => recordAt(`${file}, item ${index + 1}`, item));
    if (!inner.every(([, item]) => isObject(item))) return [recordAt(file, whole.value)];
    return inner.map(([pk, item]) => recordAt(`${file}, item ${JSON.stringify(pk)}`, { pk, ...item }));
  }
  if (!/^\s*\{.*\}\s*$/m.test(text.trimStart().split("\n")[0] as string))
    throw new InputError(`${file} is not valid JSON: ${whole.cause}.`);
  return text.split("\n").flatMap((line, index) => {
    if (!line.trim()) return [];
    const [place, parsed] = [`${file}, line ${index + 1}`, jsonIn(line)];
    if ("cause" in parsed) throw new InputError(`${place}: it is not valid JSON: ${parsed.cause}.`);
    return recordAt(place, parsed.value);
  });
}

/** Sotopia writes some lists as Python does, such as `[(18, 70), (18, 70)]` or `[['nurse'], []]`. Anything else is kept. */
export function pythonList(value: unknown): unknown {
  if (typeof value !== "string" || !value.trim().startsWith("[")) return value;
  const json = value.replace(
    /'((?:\\.|[^'\\])*)'|"((?:\\.|[^"\\])*)"|[()]/gs,
    (token, single?: string, double?: string) => {
      const inner = single ?? double;
      if (inner === undefined) return token === "(" ? "[" : "]";
      const escaped = inner.replace(/\\x(\w\w)|\\.|"/gs, (part, hex?: string) =>
        hex ? `\\u00${hex}` : ({ "\\'": "'", '"': '\\"' }[part] ?? part),
      );
      return `"${escaped}"`;
    },
  );
  const parsed = jsonIn(json);
  return "value" in parsed ? parsed.value : value;
}
