import { type ReactNode, useState } from "react";
import { parse, stringify } from "yaml";
import { label } from "../../format";
import { type Schema, SchemaField } from "../../forms";
import { Input, Panel, type Path, Problem, Within } from "../../ui";

export type Draft = Record<string, unknown>;

interface Props<Value> {
  schema: Schema;
  value: Value;
  onChange(value: Value): void;
}

const MACHINE = ["device", "precision", "threads", "checkpointEvery"];
const UNASKED = ["method", "version"];
const NAMES: Record<string, string> = {
  lora: "LoRA",
  ppo: "PPO",
  grpo: "GRPO",
  kl: "KL",
  klFrom: "KL from",
  budgetUsd: "Budget (US$)",
};

const nameOf = (key: string): string => NAMES[key] ?? label(key);

/** Text that is no YAML is passed on as it is, for the server to refuse in the field's name. */
function read(text: string): unknown {
  try {
    return parse(text) ?? undefined;
  } catch {
    return text;
  }
}

/** A list or a map, written as in a recipe's file. */
function WrittenField({
  name,
  path,
  schema,
  value,
  onChange,
}: Props<unknown> & { name: string; path: Path }): ReactNode {
  const [text, setText] = useState(() => stringify(value, { collectionStyle: "flow", lineWidth: 0 })?.trim() ?? "");
  return (
    <Input
      label={name}
      path={path}
      help={schema.description}
      value={text}
      placeholder={schema.type === "array" ? "[one, another]" : "{ name: [one, another] }"}
      onChange={(typed) => {
        setText(typed);
        onChange(read(typed));
      }}
    />
  );
}

function Fields({ keys, schema, value, onChange }: Props<Draft> & { keys: readonly string[] }): ReactNode {
  return (
    <div className="fields">
      {keys.map((key) => {
        const own = schema.properties?.[key] ?? {};
        const props = {
          path: [key],
          schema: own,
          value: value[key],
          onChange: (next: unknown) => onChange({ ...value, [key]: next }),
        };
        return own.type === "array" || own.type === "object" ? (
          <WrittenField key={key} name={nameOf(key)} {...props} />
        ) : (
          <SchemaField key={key} label={nameOf(key)} {...props} />
        );
      })}
    </div>
  );
}

/** Every field of a method's recipe, made from the schema that checks it. */
export function RecipeFields({ title, ...props }: Props<Draft> & { title: string }): ReactNode {
  const { schema, value, onChange } = props;
  const fields = Object.entries(schema.properties ?? {}).filter(([key]) => !UNASKED.includes(key));
  const plain = fields.flatMap(([key, own]) => (own.properties ? [] : key));
  return (
    <>
      <Panel title={title} hint="An empty field takes the default that it shows.">
        <Fields {...props} keys={plain.filter((key) => !MACHINE.includes(key))} />
      </Panel>
      {fields.map(
        ([key, own]) =>
          own.properties && (
            <Panel key={key} title={nameOf(key)} hint={own.description}>
              <Within path={[key]} label={nameOf(key)}>
                <Fields
                  keys={Object.keys(own.properties)}
                  schema={own}
                  value={(value[key] ?? {}) as Draft}
                  onChange={(next) => onChange({ ...value, [key]: next })}
                />
                <Problem />
              </Within>
            </Panel>
          ),
      )}
      <Panel title="Machine" hint="These may change when a run is resumed.">
        <Fields {...props} keys={plain.filter((key) => MACHINE.includes(key))} />
      </Panel>
    </>
  );
}
