import type { SceneInput } from "@ceteris/experiment";
import type { ReactNode } from "react";
import { bindTo } from "../../../../forms";
import { Check, type Option, Panel, Select } from "../../../../ui";
import type { SceneEditing } from "./editing";
import { TextField } from "./text-field";

type Control = NonNullable<SceneInput["positiveControl"]>;

const TEXTS = [
  ["prefix", "Words before"],
  ["say", "Words in its place"],
  ["suffix", "Words after"],
] as const;

export function PositiveControlSection({ change, scene, set }: SceneEditing): ReactNode {
  const { positiveControl: control } = scene;
  const outcomes = Object.keys(scene.ask);
  const edit = (changes: Control): void => set({ positiveControl: { ...control, ...changes } });
  const bound = bindTo<Control>(control ?? {}, edit, ["scene", "positiveControl"]);
  const moves = ["lowers", "raises"].flatMap((way) =>
    outcomes.map((name): Option => [`${way} ${name}`, `${way === "lowers" ? "Lower" : "Raise"} ${name}`]),
  );
  function toggle(on: boolean): void {
    const positiveControl = on ? { suffix: " I made that up.", lowers: outcomes[0] } : undefined;
    change({ positiveControl: undefined, scene: { ...scene, positiveControl } });
  }
  function chooseMove(move: string): void {
    const [way = "", ...name] = move.split(" ");
    edit({ lowers: undefined, raises: undefined, [way]: name.join(" ") });
  }
  return (
    <Panel title="Positive control">
      <Check
        label="Add a change that must move an outcome"
        path={["scene", "positiveControl"]}
        help="It shows that the model can react at all. Without one the study can find an effect, but can't rule one out."
        checked={control !== undefined}
        onChange={toggle}
      />
      {control && (
        <div className="fields">
          {TEXTS.map(([part, label]) => (
            <TextField key={part} rows={1} label={label} {...bound(part)} />
          ))}
          <Select
            label="It must"
            path={["scene", "positiveControl", control.raises === undefined ? "lowers" : "raises"]}
            value={control.raises === undefined ? `lowers ${control.lowers}` : `raises ${control.raises}`}
            options={moves}
            onChange={chooseMove}
          />
        </div>
      )}
    </Panel>
  );
}
