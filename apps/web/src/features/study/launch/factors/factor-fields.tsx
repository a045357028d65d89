import type { Level } from "@ceteris/experiment";
import { type ReactNode, useState } from "react";
import { AddButton, Card, RemoveButton } from "../../../../forms";
import styles from "../../../../forms/forms.module.css";
import { Button, Check, Input, Problem, Tag, Within } from "../../../../ui";
import { freeName } from "../scene/editing";
import { NameField } from "../scene/text-field";
import { LevelFields, type LevelPart } from "./level-fields";

interface Props {
  name: string;
  levels: Level[];
  /** The names of all the study's factors. */
  taken: readonly string[];
  /** Those of its items, if the study is a scene. */
  columns: readonly string[] | undefined;
  /** Null removes it. */
  onRename(name: string | null): void;
  onChange(levels: Level[]): void;
}

const CHOICES: Record<LevelPart, string> = {
  speakerName: "The speaker's name",
  speakerNote: "A note on who they are",
  listenerPrompt: "The listeners' prompt",
  listenerModel: "The listeners' model",
  fields: "The items' fields",
};

const PARTS = Object.keys(CHOICES) as LevelPart[];

export function FactorFields({ name, levels, taken, columns, onRename, onChange }: Props): ReactNode {
  // A part stays on show while it is empty, or its field would vanish as it is cleared.
  const [kept, keep] = useState<LevelPart[]>([]);
  const parts = PARTS.filter((part) => kept.includes(part) || levels.some((level) => level[part] !== undefined));
  const [startsBlank] = useState(parts.length === 0);
  function toggle(part: LevelPart, on: boolean): void {
    keep(on ? [...parts, part] : parts.filter((other) => other !== part));
    if (!on) onChange(levels.map((level) => ({ ...level, [part]: undefined })));
  }
  function levelFields(level: Level, index: number): ReactNode {
    const others = levels.toSpliced(index, 1);
    function set(changes: Partial<Level>): void {
      keep(parts);
      onChange(levels.with(index, { ...level, ...changes }));
    }
    return (
      <fieldset key={index} className={styles.level} aria-label={`Level ${level.name}`}>
        <Within path={[index]} label={`Level ${level.name}`}>
          <div className="stack tight">
            <div className="joined">
              <Input label="Level's name" path={["name"]} value={level.name} onChange={(name) => set({ name })} />
              <RemoveButton
                what={`the level ${level.name}`}
                disabled={levels.length <= 2}
                onClick={() => onChange(others)}
              />
            </div>
            <div>
              {index === 0 ? (
                <Tag tone="info">Reference</Tag>
              ) : (
                <Button look="quiet small" onClick={() => onChange([level, ...others])}>
                  Make it the reference
                </Button>
              )}
            </div>
          </div>
          <div className="stack">
            <LevelFields level={level} parts={parts} columns={columns ?? []} set={set} />
            <Problem />
          </div>
        </Within>
      </fieldset>
    );
  }
  const newLevel = {
    name: freeName(
      `level-${levels.length + 1}`,
      levels.map((level) => level.name),
    ),
  };
  return (
    <Card path={["factors", name]} label={`Factor ${name}`}>
      <div className={`joined ${styles.whole}`}>
        <NameField label="Factor's name" path={[]} value={name} taken={taken} onChange={onRename} />
        <RemoveButton what={`the factor ${name}`} onClick={() => onRename(null)} />
      </div>
      <details className={styles.whole} open={startsBlank || undefined}>
        <summary>What its levels change</summary>
        <div className="fields">
          {PARTS.filter((part) => part !== "fields" || columns || parts.includes(part)).map((part) => (
            <Check
              key={part}
              label={CHOICES[part]}
              checked={parts.includes(part)}
              onChange={(on) => toggle(part, on)}
            />
          ))}
        </div>
      </details>
      {levels.map(levelFields)}
      <div className={`row ${styles.whole}`}>
        <AddButton what="Level" onClick={() => onChange([...levels, newLevel])} />
        <span className="hint">Each level is compared with the reference. One that is left empty changes nothing.</span>
      </div>
    </Card>
  );
}
