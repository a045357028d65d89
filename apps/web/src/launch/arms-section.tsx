import type { Catalog } from "@ceteris/lab";
import type { ArmSpec } from "@ceteris/wording";
import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { armName } from "../format/words";
import { Check, Field } from "../ui/fields";
import { Panel } from "../ui/panel";
import type { Editing } from "./draft";
import styles from "./launch.module.css";

type CustomArm = Exclude<ArmSpec, string>;

const PARTS = [
  ["instruction", "Instruction", "A model rewords each utterance this way, and the gate checks it."],
  ["prefix", "Prefix", "Or fixed text before each utterance, with no model and no gate."],
  ["suffix", "Suffix", "Or fixed text after it."],
] as const;

function CustomArmFields({ arm, onChange }: { arm: CustomArm; onChange(arm: CustomArm | null): void }): ReactNode {
  return (
    <fieldset className={styles.custom} aria-label="Custom arm">
      <div className="joined">
        <Field label="Arm name">
          {(control) => (
            <input
              {...control}
              required
              value={arm.name}
              onChange={({ target }) => onChange({ ...arm, name: target.value })}
            />
          )}
        </Field>
        <button type="button" className="button icon" aria-label={`Remove ${arm.name}`} onClick={() => onChange(null)}>
          <Trash2 />
        </button>
      </div>
      {PARTS.map(([part, label, help]) => (
        <Field key={part} label={label} help={help}>
          {(control) => (
            <textarea
              {...control}
              rows={1}
              value={arm[part] ?? ""}
              onChange={({ target }) => onChange({ ...arm, [part]: target.value || undefined })}
            />
          )}
        </Field>
      ))}
    </fieldset>
  );
}

export function ArmsSection({ draft, change, catalog }: Editing & { catalog: Catalog }): ReactNode {
  const { arms, contrasts = [] } = draft;

  /** Contrasts follow an arm that is renamed, and go with one that is removed. */
  function replace(index: number, next: ArmSpec | null): void {
    const old = armName(arms[index] as ArmSpec);
    const shared = arms.filter((arm) => armName(arm) === old).length > 1;
    const renamed = (name: string): string => (name === old && next ? armName(next) : name);
    const kept = contrasts
      .filter((pair) => next || !pair.includes(old))
      .map(([a, b]): [string, string] => [renamed(a), renamed(b)]);
    change({ arms: next ? arms.with(index, next) : arms.toSpliced(index, 1), contrasts: shared ? contrasts : kept });
  }

  const add = (
    <button
      type="button"
      className="button small"
      onClick={() => change({ arms: [...arms, { name: `custom-${arms.length + 1}` }] })}
    >
      <Plus /> Custom arm
    </button>
  );
  return (
    <Panel
      title="Arms"
      hint="The wordings to compare with the control. A study can gain games later, but not arms."
      actions={add}
    >
      <div className="fields">
        {catalog.arms.map(({ name, summary, caution }) => (
          <Check
            key={name}
            label={name}
            help={
              <>
                {summary} {caution && <span className={styles.caution}>Caution: {caution}</span>}
              </>
            }
            checked={arms.includes(name)}
            onChange={(on) => (on ? change({ arms: [...arms, name] }) : replace(arms.indexOf(name), null))}
          />
        ))}
      </div>
      {arms.map(
        (arm, index) =>
          typeof arm !== "string" && (
            <CustomArmFields key={index} arm={arm} onChange={(next) => replace(index, next)} />
          ),
      )}
    </Panel>
  );
}
