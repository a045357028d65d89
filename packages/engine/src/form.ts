import type { Checked } from "@ceteris/models";
import type { Random } from "@ceteris/stats";
import { z } from "zod";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Open-ended, so it is left unchecked. */
export const jsonSchema = z.unknown() as z.ZodType<Json>;

export type Fields = Readonly<Record<string, Form>>;

export interface Choice {
  type: "choice";
  /** What the options are, such as `player`. */
  label: string;
  options: readonly string[];
  /** Every option that this choice ever has; null when there is no end to them. */
  among: readonly string[] | null;
}

/** The legal answers to a decision. The schema, the prompt's list and the check are all made from it. */
export type Form =
  | Choice
  | { type: "integer"; min: number; max: number }
  | { type: "boolean" }
  /** Optional text may be empty. */
  | { type: "text"; optional?: true }
  | { type: "record"; fields: Fields }
  /** One value for each key. `among` holds every key that there ever is. */
  | { type: "each"; keys: readonly string[]; among: readonly string[]; value: Form }
  | { type: "list"; item: Form; min: number; max: number }
  /** A record whose `tag` field says which fields follow. */
  | { type: "variant"; tag: string; cases: Readonly<Record<string, Fields>> };

export function choice(label: string, options: readonly string[], among: readonly string[] | null = options): Choice {
  return { type: "choice", label, options, among };
}

export function record(fields: Fields): Form {
  return { type: "record", fields };
}

/** The fields in which a speaker puts `count` predicates into words. */
export function wordFields(count: number): Fields {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`u${index + 1}`, { type: "text" }]));
}

/** A case is closed while one of its choices has no option, such as `agree` before anyone has spoken. */
export function openCases(cases: Readonly<Record<string, Fields>>): [string, Fields][] {
  return Object.entries(cases).filter(([, fields]) =>
    Object.values(fields).every((field) => field.type !== "choice" || field.options.length > 0),
  );
}

const tags = new WeakMap<Form, Choice>();

/** One form is read for each utterance of a turn, and again when the move is made. */
function tagOf(form: Extract<Form, { type: "variant" }>): Choice {
  const tag =
    tags.get(form) ??
    choice(
      form.tag,
      openCases(form.cases).map(([name]) => name),
    );
  tags.set(form, tag);
  return tag;
}

class Misfit extends Error {}

function refuse(path: string, expected: string): never {
  throw new Misfit(`${path || "the answer"} must be ${expected}`);
}

function readFields(fields: [string, Form][], value: unknown, path: string): { [key: string]: Json } {
  if (typeof value !== "object" || value === null || Array.isArray(value)) refuse(path, "a JSON object");
  const given = value as Record<string, unknown>;
  const answer: { [key: string]: Json } = {};
  for (const [key, form] of fields) answer[key] = read(form, given[key], path ? `${path}.${key}` : key);
  return answer;
}

function read(form: Form, value: unknown, path: string): Json {
  switch (form.type) {
    case "choice": {
      if (form.options.includes(value as string)) return value as string;
      const given = typeof value === "string" ? value.trim().toLowerCase() : undefined;
      return (
        form.options.find((option) => option.toLowerCase() === given) ??
        refuse(path, `one of ${form.options.join(", ")}`)
      );
    }
    case "integer":
      if (typeof value === "number" && Number.isInteger(value) && value >= form.min && value <= form.max) return value;
      return refuse(path, `a whole number from ${form.min} to ${form.max}`);
    case "boolean":
      return typeof value === "boolean" ? value : refuse(path, "true or false");
    case "text":
      if (form.optional && (value === undefined || value === null || typeof value === "string"))
        return value?.trim() ?? "";
      return typeof value === "string" && value.trim() ? value.trim() : refuse(path, "some text");
    case "record":
      return readFields(Object.entries(form.fields), value, path);
    case "each":
      return readFields(
        form.keys.map((key) => [key, form.value]),
        value,
        path,
      );
    case "list":
      if (Array.isArray(value) && value.length >= form.min && value.length <= form.max) {
        return value.map((item, index) => read(form.item, item, `${path}[${index}]`));
      }
      return refuse(path, `a list of ${form.min === form.max ? form.min : `${form.min} to ${form.max}`} items`);
    case "variant": {
      const tagged = readFields([[form.tag, tagOf(form)]], value, path);
      const fields = Object.entries(form.cases[tagged[form.tag] as string] ?? {});
      return Object.assign(tagged, readFields(fields, value, path));
    }
  }
}

/** Gives the answer with only the form's fields, in the form's order, or says what is wrong with it. */
export function checkAnswer(form: Form, answer: unknown): Checked<Json> {
  try {
    return { valid: true, value: read(form, answer, "") };
  } catch (error) {
    if (error instanceof Misfit) return { valid: false, reason: error.message };
    throw error;
  }
}

/** A legal answer drawn at random. */
export function sampleAnswer(form: Form, random: Random): Json {
  const fill = (fields: Fields): { [key: string]: Json } =>
    Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, sampleAnswer(field, random)]));
  switch (form.type) {
    case "choice":
      return random.pick(form.options);
    case "integer":
      return random.integer(form.min, form.max);
    case "boolean":
      return random.float() < 0.5;
    case "text":
      return `text ${random.integer(0, 999)}`;
    case "record":
      return fill(form.fields);
    case "each":
      return Object.fromEntries(form.keys.map((key) => [key, sampleAnswer(form.value, random)]));
    case "list":
      return Array.from({ length: random.integer(form.min, form.max) }, () => sampleAnswer(form.item, random));
    case "variant": {
      const [name, fields] = random.pick(openCases(form.cases));
      return { [form.tag]: name, ...fill(fields) };
    }
  }
}
