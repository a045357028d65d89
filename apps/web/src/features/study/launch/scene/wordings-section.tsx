import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { RemoveButton } from "../../../../forms";
import styles from "../../../../forms/forms.module.css";
import { Button, Check, type Option, Panel, Select } from "../../../../ui";
import { type Draft, withArm } from "../draft";
import { itemsOf, type SceneEditing, template, treatedTurn } from "./editing";
import { columnsOf, withContext, wordingArm } from "./guess";
import { TextField } from "./text-field";

function Turns({ scene, set }: SceneEditing): ReactNode {
  const { turns = [], treat } = scene;
  function rename(index: number, speaker: string): void {
    const isOnlyTreated = turns.every((turn, at) => (turn.speaker === treat) === (at === index));
    set({ turns: turns.with(index, { ...turns[index], speaker }), treat: isOnlyTreated ? speaker : treat });
  }
  return (
    <details open={turns.length > 2 || undefined}>
      <summary>All turns, and who speaks them</summary>
      <div className="stack">
        <p className="hint">{"{{column}} stands for an item's text. Where no words are given, a model speaks."}</p>
        {turns.map(({ speaker, say }, index) => (
          <div key={index} className="joined">
            <TextField
              label={`Speaker ${index + 1}`}
              path={["scene", "turns", index, "speaker"]}
              value={speaker}
              onChange={(name) => rename(index, name)}
            />
            <TextField
              rows={1}
              label={`Words of turn ${index + 1}`}
              path={["scene", "turns", index, "say"]}
              value={say}
              onChange={(text) => set({ turns: turns.with(index, { speaker, say: text || undefined }) })}
            />
            <RemoveButton
              disabled={turns.length === 1}
              what={`turn ${index + 1}`}
              onClick={() => set({ turns: turns.toSpliced(index, 1) })}
            />
          </div>
        ))}
        <div className="filters">
          <Select
            label="Whose words change"
            path={["scene", "treat"]}
            value={treat}
            options={[...new Set(turns.map(({ speaker }) => speaker))]}
            onChange={(name) => set({ treat: name })}
          />
          <Button onClick={() => set({ turns: [...turns, { speaker: "other" }] })}>
            <Plus /> Turn
          </Button>
        </div>
      </div>
    </details>
  );
}

const armOf = ({ arms }: Draft, column: string): number =>
  arms.findIndex((arm) => typeof arm !== "string" && arm.say === template(column));

export function WordingsSection(editing: SceneEditing): ReactNode {
  const { draft, change, scene, set } = editing;
  const { turns = [] } = scene;
  const treated = treatedTurn(scene);
  const original = turns[treated]?.say;
  const columns = columnsOf(itemsOf(scene));
  const options = columns.map((name): Option => [template(name), name]);

  /** A column that was another wording changes places with the original. */
  function chooseOriginal(say: string): void {
    const [from, to] = [say, original].map((each) => columns.find((name) => template(name) === each));
    const index = from === undefined ? -1 : armOf(draft, from);
    change({
      ...(index >= 0 && withArm(draft, index, to === undefined ? null : wordingArm(to, draft.arms))),
      scene: { ...scene, turns: turns.map((turn, at) => (at === treated ? { ...turn, say } : turn)) },
    });
  }
  return (
    <Panel title="Wordings" hint="Each item is heard in its original wording, which is the control, and in each other.">
      <div className="fields">
        <Select label="Original wording" value={original} options={options} onChange={chooseOriginal} />
        {treated <= 1 && (
          <Select
            label="Context"
            help="Said first, and the same in every arm, such as the question that is answered."
            value={treated === 1 ? turns[0]?.say : ""}
            none="None"
            options={options}
            onChange={(say) => set({ turns: withContext(scene, say || undefined) })}
          />
        )}
        <fieldset className={`stack tight ${styles.group}`}>
          <legend>Other wordings</legend>
          {columns.every((name) => template(name) === original) && (
            <p className="hint">The file has no other column.</p>
          )}
          {columns
            .filter((name) => template(name) !== original)
            .map((name) => (
              <Check
                key={name}
                label={name}
                checked={armOf(draft, name) >= 0}
                onChange={(on) =>
                  change(
                    on
                      ? { arms: [...draft.arms, wordingArm(name, draft.arms)] }
                      : withArm(draft, armOf(draft, name), null),
                  )
                }
              />
            ))}
        </fieldset>
      </div>
      <Turns {...editing} />
    </Panel>
  );
}
