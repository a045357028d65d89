import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { bindTo, Card, EntryNames, ListHead, ModelField, type Schema, SchemaField } from "../../../forms";
import styles from "../../../forms/forms.module.css";
import { Button, Input, Select } from "../../../ui";
import type { Draft } from "./draft";

type Entry = NonNullable<Draft["entries"]>[number];

/** The `provider/model` that a name stands for. */
export function modelOf(name: string, entries: Draft["entries"]): string {
  return entries?.find(({ as, model }) => (as ?? model) === name)?.model ?? name;
}

/** Text that is not yet a JSON object is passed on as it is, so that the study's check refuses it. */
function paramsIn(text: string): unknown {
  try {
    return text.trim() === "" ? undefined : JSON.parse(text);
  } catch {
    return text;
  }
}

function ParamsField({ params, onChange }: { params: unknown; onChange(params: Entry["params"]): void }): ReactNode {
  const [typed, setTyped] = useState("");
  const written = typeof params === "string" ? params : (JSON.stringify(params) ?? "");
  return (
    <Input
      label="More parameters"
      path={["params"]}
      help="As JSON. They go into each request as they are."
      placeholder='{"top_p": 0.9}'
      value={JSON.stringify(paramsIn(typed)) === JSON.stringify(params) ? typed : written}
      onChange={(text) => {
        setTyped(text);
        onChange(paramsIn(text) as Entry["params"]);
      }}
    />
  );
}

interface Props {
  entries: Draft["entries"];
  /** Of the list. */
  schema: Schema | undefined;
  onChange(entries: Draft["entries"]): void;
}

export function Entries({ entries = [], schema, onChange }: Props): ReactNode {
  const fields = schema?.items?.properties ?? {};
  const replace = (next: Entry[]): void => onChange(next.length > 0 ? next : undefined);
  function fieldsOf(entry: Entry, index: number): ReactNode {
    const set = (changes: Partial<Entry>): void => replace(entries.with(index, { ...entry, ...changes }));
    const bound = bindTo(entry, set);
    return (
      <Card key={index} path={["entries", index]} label={`Model with settings ${index + 1}`}>
        <EntryNames value={[]}>
          <ModelField label="Which model" {...bound("model")} onChange={(model = "") => set({ model })} />
        </EntryNames>
        <SchemaField label="Its name" schema={fields.as} {...bound("as")} />
        <SchemaField label="Reasoning" schema={fields.reasoning} {...bound("reasoning")} />
        <SchemaField label="Its temperature" schema={fields.temperature} {...bound("temperature")} />
        <SchemaField label="Its token cap" schema={fields.maxTokens} {...bound("maxTokens")} />
        <Select label="Tier" help={fields.tier?.description} none="standard" options={["flex"]} {...bound("tier")} />
        <ParamsField params={entry.params} onChange={(params) => set({ params })} />
        <div className={styles.whole}>
          <Button look="small" onClick={() => replace(entries.toSpliced(index, 1))}>
            <Trash2 /> Remove these settings
          </Button>
        </div>
      </Card>
    );
  }
  return (
    <>
      <ListHead
        title="Settings"
        hint="Give a model settings and a name, and write that name in any model's place. One model can be entered twice."
        what="Settings"
        onClick={() => replace([...entries, { model: "" }])}
      />
      {entries.map(fieldsOf)}
    </>
  );
}
