import { z } from "zod";
import { parseNumber } from "./numbers";

type Shape = z.core.JSONSchema.JSONSchema;

/** YAML 1.1 has these words, and so R writes them. */
const TRUTH = new Map([
  ...["true", "yes", "on"].map((word) => [word, true] as const),
  ...["false", "no", "off"].map((word) => [word, false] as const),
]);

/** `budget_usd` and `BudgetUSD` can only mean `budgetUsd`. */
export function fieldKey(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

function formsOf(shape: unknown): Shape[] {
  if (typeof shape !== "object" || shape === null) return [];
  const { anyOf, oneOf, type } = shape as Shape;
  return (anyOf ?? oneOf)?.flatMap(formsOf) ?? [type].flat().map((each) => ({ ...shape, type: each }) as Shape);
}

function fitFields(fields: object, { properties = {}, additionalProperties }: Shape): object {
  const written = Object.keys(fields);
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => {
      // A field that is given in two spellings keeps both, and so is refused.
      const alone = written.filter((other) => fieldKey(other) === fieldKey(key)).length === 1;
      const name = Object.keys(properties).find(
        (known) => known === key || (alone && fieldKey(known) === fieldKey(key)),
      );
      return [name ?? key, fit(value, name ? properties[name] : additionalProperties)];
    }),
  );
}

function fit(value: unknown, shape: unknown): unknown {
  const forms = formsOf(shape);
  const form = (...types: string[]): Shape | undefined => forms.find(({ type }) => types.includes(String(type)));
  if (value === null || forms.some(({ type }) => type === undefined) || forms.length === 0) return value;
  const [list, fields] = [form("array"), form("object")];
  // R has no single values, so its writers make a list of one from a value, or a value from a list of one.
  if (Array.isArray(value)) {
    if (list) return value.map((item, index) => fit(item, list.prefixItems?.[index] ?? list.items));
    return value.length === 1 && typeof value[0] !== "object" ? fit(value[0], shape) : value;
  }
  if (typeof value === "object") return fields ? fitFields(value, fields) : value;
  if (typeof value !== "string" || form("string")) return value;
  if (list && formsOf(list.items).some(({ type }) => type === "string")) return [value];
  if (form("boolean")) return TRUTH.get(value.toLowerCase()) ?? value;
  const number = form("number", "integer") && /\d/.test(value) ? parseNumber(value, null) : null;
  return typeof number === "number" ? number : value;
}

const shapes = new WeakMap<z.ZodType, Shape>();

/** What a schema takes, as JSON Schema. It is kept, since making it takes far longer than reading a study. */
export function shapeOf(schema: z.ZodType): Shape {
  const shape = shapes.get(schema) ?? z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  shapes.set(schema, shape);
  return shape;
}

/** Fields as the schema spells them, where they can be read in only one way. The rest is left for it to refuse. */
export function fitted(value: unknown, schema: z.ZodType): unknown {
  return fit(value, shapeOf(schema));
}
