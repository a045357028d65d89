import type { Catalog } from "@ceteris/features/study";
import type { CustomArmInput as CustomArm } from "@ceteris/wording";
import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useAction, useApi } from "../../../../api";
import { armName } from "../../../../format";
import { AddButton } from "../../../../forms";
import styles from "../../../../forms/forms.module.css";
import { Button, Check, Failure, Panel, Problem } from "../../../../ui";
import { type Editing, type GameEntry, withArm } from "../draft";
import { freeName } from "../scene/editing";
import { CustomArmFields } from "./custom-arm";

type ArmSpec = string | CustomArm;

function SavedArms({ used, onAdd }: { used: readonly string[]; onAdd(arm: CustomArm): void }): ReactNode {
  const saved = useApi("GET /api/arms", {}).data ?? [];
  const forget = useAction("POST /api/arms/{name}/forget");
  if (saved.length === 0) return null;
  return (
    <div className="row">
      <h3>Saved arms</h3>
      {saved.map((arm) => (
        <span key={arm.name} className="row tight">
          <Button
            look="small"
            disabled={used.includes(arm.name)}
            aria-label={`Add ${arm.name}`}
            onClick={() => onAdd(arm)}
          >
            <Plus /> {arm.name}
          </Button>
          <Button
            look="quiet small"
            aria-label={`Forget ${arm.name}`}
            onClick={() => forget.mutate({ name: arm.name })}
          >
            <Trash2 />
          </Button>
        </span>
      ))}
      <Failure error={forget.error} />
    </div>
  );
}

export function ArmsSection({
  draft,
  change,
  catalog,
  game,
}: Editing & { catalog: Catalog; game: GameEntry | undefined }): ReactNode {
  const { arms } = draft;
  const replace = (index: number, next: ArmSpec | null): void => change(withArm(draft, index, next));
  const addArm = (name: string, way: Partial<CustomArm>): void =>
    change({ arms: [...arms, { name: freeName(name, arms.map(armName)), ...way }] });
  return (
    <Panel title="Arms" hint={`The wordings to compare with the control. A study can't gain arms later.`}>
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
      <Problem path={["arms"]} label="Arms" />
      <SavedArms used={arms.map(armName)} onAdd={(arm) => change({ arms: [...arms, arm] })} />
      {arms.map(
        (arm, index) =>
          typeof arm !== "string" && (
            <CustomArmFields
              key={index}
              index={index}
              arm={arm}
              catalog={catalog}
              game={game}
              draft={draft}
              onChange={(next) => replace(index, next)}
            />
          ),
      )}
      <div className="row">
        <AddButton what="Dialect" onClick={() => addArm("dialect", { variety: "" })} />
        <AddButton what="Language" onClick={() => addArm("language", { language: "" })} />
        <AddButton what="Custom arm" onClick={() => addArm(`custom-${arms.length + 1}`, { instruction: "" })} />
      </div>
    </Panel>
  );
}
