import type { Level } from "@ceteris/experiment";
import { Fragment, type ReactNode } from "react";
import { settingLabel } from "../../../../format";
import { AddButton, bindTo, ModelField, RemoveButton } from "../../../../forms";
import styles from "../../../../forms/forms.module.css";
import { ListField } from "../list-field";
import { freeName, renamed } from "../scene/editing";
import { NameField, TextField } from "../scene/text-field";

export type LevelPart = Exclude<keyof Level, "name">;

const HELP = {
  speakerName: "One, or several with commas between, which take turns. Everyone else gets a name too.",
  speakerNote: "What the others are told of the speaker. {{speakerName}} stands for their name.",
  listenerPrompt: "It joins the system prompt of everyone but the speaker.",
  listenerModel: "Plays everyone but the speaker. Models are never averaged.",
};

interface Props {
  level: Level;
  parts: readonly LevelPart[];
  /** Those of a scene's items. */
  columns: readonly string[];
  set(changes: Partial<Level>): void;
}

function ItemFields({ level: { fields = {} }, columns, set }: Omit<Props, "parts">): ReactNode {
  const names = Object.keys(fields);
  const replace = (next: typeof fields): void => set({ fields: Object.keys(next).length > 0 ? next : undefined });
  const unused = columns.find((column) => !names.includes(column)) ?? freeName("field", names);
  return (
    <div className={`stack ${styles.whole}`}>
      {Object.entries(fields).map(([name, value], index) => (
        <div key={index} className="joined">
          <NameField
            label="Field"
            value={name}
            taken={names}
            onChange={(next) => replace(renamed(fields, name, next))}
          />
          <TextField
            rows={1}
            label={`Value of ${name}`}
            path={["fields", name]}
            value={String(value)}
            onChange={(text) => replace({ ...fields, [name]: text })}
          />
          <RemoveButton what={`the field ${name}`} onClick={() => replace(renamed(fields, name, null))} />
        </div>
      ))}
      <div className="row">
        <AddButton what="Field" onClick={() => replace({ ...fields, [unused]: "" })} />
        <span className="hint">{"Its value takes the place of each item's own, and may hold {{column}}."}</span>
      </div>
    </div>
  );
}

/** What one level sets. */
export function LevelFields({ parts, ...props }: Props): ReactNode {
  const { level, set } = props;
  const bound = bindTo(level, set);
  function field(part: LevelPart): ReactNode {
    if (part === "fields") return <ItemFields {...props} />;
    const labelled = { label: settingLabel(part), help: HELP[part], path: [part] };
    if (part === "listenerModel") return <ModelField {...labelled} {...bound(part)} />;
    if (part === "speakerName")
      return (
        <ListField
          {...labelled}
          spaced
          value={[level.speakerName ?? []].flat()}
          onChange={(names) => set({ speakerName: names?.length === 1 ? names[0] : names })}
        />
      );
    return <TextField {...labelled} rows={2} {...bound(part)} />;
  }
  return parts.map((part) => <Fragment key={part}>{field(part)}</Fragment>);
}
