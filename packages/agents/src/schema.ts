import { type Fields, type Form, openCases } from "@ceteris/engine";
import type { JsonSchema } from "@ceteris/models";

type Variant = "exact" | "stable";

function objectOf(fields: Fields, variant: Variant): JsonSchema {
  const properties = Object.fromEntries(Object.entries(fields).map(([key, form]) => [key, schemaOf(form, variant)]));
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

/** A strict JSON schema. `stable` allows every choice that there ever is, so that it never changes within a study. */
export function schemaOf(form: Form, variant: Variant): JsonSchema {
  const exact = variant === "exact";
  switch (form.type) {
    case "choice": {
      const options = exact ? form.options : form.among;
      return options ? { type: "string", enum: options } : { type: "string" };
    }
    case "integer":
      return { type: "integer", minimum: form.min, maximum: form.max };
    case "boolean":
      return { type: "boolean" };
    case "text":
      return { type: "string" };
    case "record":
      return objectOf(form.fields, variant);
    case "each":
      return objectOf(Object.fromEntries((exact ? form.keys : form.among).map((key) => [key, form.value])), variant);
    case "list":
      return { type: "array", items: schemaOf(form.item, variant), minItems: form.min, maxItems: form.max };
    case "variant": {
      const cases = exact ? openCases(form.cases) : Object.entries(form.cases);
      const tagged = (name: string): Form => ({ type: "choice", label: form.tag, options: [name], among: [name] });
      return { anyOf: cases.map(([name, fields]) => objectOf({ [form.tag]: tagged(name), ...fields }, variant)) };
    }
  }
}
