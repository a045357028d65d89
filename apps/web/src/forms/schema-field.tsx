import type { ReactNode } from "react";
import { choiceLabel } from "../format";
import { Check, Input, type Labelled, type Option, Select } from "../ui";

/** The part of JSON Schema that the form reads. */
export interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  minimum?: number;
  maximum?: number;
  enum?: string[];
  /** Our own addition: words to show in place of some of `enum`. */
  labels?: Record<string, string>;
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
}

interface Props extends Pick<Labelled, "label" | "path"> {
  schema: Schema | undefined;
  value: unknown;
  onChange(value: string | number | boolean | undefined): void;
}

/** One setting, whose kind, bounds, default and help come from the schema that checks it. */
export function SchemaField({ label, path, schema: outer, value, onChange }: Props): ReactNode {
  const schema = { ...outer?.anyOf?.find(({ type }) => type !== "null"), ...outer };
  const [type] = [schema.type].flat();
  const labelled = { label, path, help: schema.description };
  const shown = value ?? schema.default;
  if (type === "boolean") return <Check {...labelled} checked={Boolean(shown)} onChange={onChange} />;
  if (schema.enum)
    return (
      <Select
        {...labelled}
        value={String(shown ?? "")}
        none={schema.default ? undefined : "Not set"}
        options={schema.enum.map(
          (option): Option => [option, schema.labels?.[option] ?? choiceLabel(String(path?.at(-1)), option)],
        )}
        onChange={(option) => onChange(option || undefined)}
      />
    );
  const numeric = type === "integer" || type === "number";
  const bounds = numeric && {
    type: "number",
    min: schema.minimum,
    max: schema.maximum,
    step: type === "integer" ? 1 : "any",
  };
  return (
    <Input
      {...labelled}
      {...bounds}
      value={(value as string | number | null) ?? ""}
      placeholder={schema.default === null ? "None" : String(schema.default ?? "")}
      onChange={(text) => onChange(text === "" ? undefined : numeric ? Number(text) : text)}
    />
  );
}
