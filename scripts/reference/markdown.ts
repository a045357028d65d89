// Writes JSON Schemas as Markdown.
import type { z } from "zod";

export type Schema = z.core.JSONSchema.JSONSchema;

export interface Field {
  /** Its names from the top, joined by dots. The items of a list and the keys of a map add none. */
  path: string;
  schema: Schema;
  required: boolean;
}

export const code = (value: unknown): string => `\`${typeof value === "string" ? value : JSON.stringify(value)}\``;

export function sentence(text = ""): string {
  const capital = text.replace(/^[a-z](?=[a-z]*( |$))/, (letter) => letter.toUpperCase());
  return capital && !/[.?!]["”]?$/.test(capital) ? `${capital}.` : capital;
}

export function table(header: string[], rows: string[][]): string {
  // GitHub would end a cell at a bar, and take a word in angle brackets for HTML.
  const cell = (text: string): string =>
    text.replaceAll("|", "\\|").replace(/`[^`]*`|</g, (part) => (part === "<" ? "\\<" : part));
  const line = (cells: string[]): string => `| ${cells.map(cell).join(" | ")} |`;
  return rows.length > 0 ? [header, header.map(() => "---"), ...rows].map(line).join("\n") : "";
}

const schemasIn = (...values: unknown[]): Schema[] =>
  values.flat().filter((value): value is Schema => typeof value === "object" && value !== null);

function formsOf(schema: Schema): Schema[] {
  const forms = schemasIn(schema.anyOf, schema.oneOf);
  return forms.length > 0 ? forms.flatMap(formsOf) : [schema];
}

/** A model with settings may stand wherever a model is named, so its fields are listed once, under `entries`. */
const isModelEntry = ({ properties = {} }: Schema): boolean => "model" in properties && "reasoning" in properties;

/** The fields of a schema, each followed by those inside it. */
export function fieldsOf(schema: Schema, above = ""): Field[] {
  const forms = formsOf(schema).filter((form) => !isModelEntry(form) || above === "entries.");
  const fields = forms.flatMap((form) => [
    ...Object.entries(form.properties ?? {}).flatMap(([name, value]) =>
      schemasIn(value).flatMap((field) => [
        { path: above + name, schema: field, required: form.required?.includes(name) ?? false },
        ...fieldsOf(field, `${above}${name}.`),
      ]),
    ),
    ...schemasIn(form.items, form.additionalProperties).flatMap((inner) => fieldsOf(inner, above)),
  ]);
  return fields.filter(({ path }, at) => fields.findIndex((field) => field.path === path) === at);
}

function rangeOf({ minimum, maximum, exclusiveMinimum }: Schema): string {
  // Zod bounds every whole number by the largest that JavaScript holds exactly.
  const [least, most] = [minimum, maximum].map((end) =>
    end === undefined || Math.abs(end) === Number.MAX_SAFE_INTEGER ? undefined : end.toLocaleString("en"),
  );
  if (exclusiveMinimum !== undefined) return ` above ${exclusiveMinimum}${most ? `, up to ${most}` : ""}`;
  return `${least ? ` from ${least}` : ""}${most ? ` ${least ? "to" : "up to"} ${most}` : ""}`;
}

function wordsFor(form: Schema): string {
  const [inner] = schemasIn(form.items, form.prefixItems, form.additionalProperties);
  const each = inner && typeOf(inner) !== "any value" ? ` (each one is ${typeOf(inner)})` : "";
  const shape = form.$ref?.split("/").at(-1);
  if (shape) return `[${shape}](#${shape.toLowerCase()})`;
  if (form.enum || "const" in form) return (form.enum ?? [form.const]).map(code).join(" or ");
  if (isModelEntry(form)) return "[a model with settings](study-file.md#entries)";
  const words: Record<string, string> = {
    string: "text",
    boolean: "true or false",
    null: "null",
    integer: `a whole number${rangeOf(form)}`,
    number: `a number${rangeOf(form)}`,
    array: form.prefixItems
      ? `a list of ${form.prefixItems.length}${each}`
      : `a list${form.maxItems ? ` of up to ${form.maxItems.toLocaleString("en")}` : ""}${each}`,
    object: form.properties ? "an object" : `a map by name${each}`,
  };
  return [form.type]
    .flat()
    .map((type) => words[String(type)] ?? "any value")
    .join(" or ");
}

export const typeOf = (schema: Schema): string => [...new Set(formsOf(schema).map(wordsFor))].join(" or ");

/** Empty for a field whose default is nothing, or an empty list or map. */
export function defaultOf({ schema: { default: value }, required }: Field): string {
  if (value === undefined) return required ? "required" : "";
  return ["null", "[]", "{}", '""'].includes(JSON.stringify(value)) ? "" : code(value);
}

export const meaningOf = (schema: Schema): string =>
  [schema, ...formsOf(schema)].find(({ description }) => description)?.description ?? "";

export function fieldTable(fields: Field[]): string {
  return table(
    ["Field", "Takes", "Default", "Meaning"],
    fields.map((field) => [code(field.path), typeOf(field.schema), defaultOf(field), meaningOf(field.schema)]),
  );
}
