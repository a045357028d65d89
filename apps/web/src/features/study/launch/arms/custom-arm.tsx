import type { Catalog } from "@ceteris/features/study";
import type { CustomArmInput as CustomArm, Expectation } from "@ceteris/wording";
import { Save } from "lucide-react";
import type { ReactNode } from "react";
import { useAction } from "../../../../api";
import { label, settingLabel } from "../../../../format";
import { bindTo, Card, RemoveButton } from "../../../../forms";
import styles from "../../../../forms/forms.module.css";
import { Button, Check, Failure, Input, type Option, Select } from "../../../../ui";
import type { Draft, GameEntry } from "../draft";
import { ListField } from "../list-field";
import { TextField } from "../scene/text-field";
import { ChangeFields } from "./change-fields";
import { changesIn } from "./ways";

interface Props {
  index: number;
  arm: CustomArm;
  draft: Draft;
  catalog: Catalog;
  game: GameEntry | undefined;
  onChange(arm: CustomArm | null): void;
}

const MEASURES: Record<Expectation["measure"], string> = {
  frequency: "word frequency",
  mattr: "lexical diversity",
  words: "length",
  sentenceLength: "sentence length",
  hedges: "rate of hedges",
  boosters: "rate of boosters",
};

const EXPECTATIONS = Object.entries(MEASURES).flatMap(([measure, name]) =>
  ["higher", "lower"].map((direction): Option => [`${measure} ${direction}`, `${label(direction)} ${name}`]),
);

export function CustomArmFields({ index, arm, draft, catalog, game, onChange }: Props): ReactNode {
  const save = useAction("POST /api/arms");
  const isCurrent = JSON.stringify(save.variables?.body) === JSON.stringify(arm);
  const isScene = draft.scene !== undefined;
  const isUsuallyTrait = Boolean(draft.trait) || changesIn(arm).some(({ variety, language }) => variety || language);
  const set = (changes: Partial<CustomArm>): void => onChange({ ...arm, ...changes });
  const bound = bindTo(arm, set);
  function expect(choice: string): void {
    const [measure, direction] = choice.split(" ");
    set({ expects: choice ? ({ measure, direction } as Expectation) : undefined });
  }
  return (
    <Card path={["arms", index]} label={`Arm ${arm.name}`}>
      <div className="joined">
        <Input label="Arm name" path={["name"]} required value={arm.name} onChange={(name) => set({ name })} />
        <Button
          disabled={save.isPending}
          aria-label={`Save ${arm.name} for reuse`}
          onClick={() => save.mutate({ body: arm })}
        >
          <Save /> {isCurrent && save.isSuccess ? "Saved" : "Save"}
        </Button>
        <RemoveButton what={arm.name} onClick={() => onChange(null)} />
      </div>

      <ChangeFields
        value={arm}
        builtIn={catalog.arms.map(({ name }) => name)}
        isScene={isScene}
        onChange={(next) => onChange({ ...next, name: arm.name })}
      />
      <details className={styles.whole}>
        <summary>Limits and checks</summary>
        <div className="fields">
          <Check
            label={settingLabel("trait")}
            path={["trait"]}
            help="The speaker has this wording from their first word, as they would a dialect or a language."
            checked={arm.trait ?? isUsuallyTrait}
            onChange={(on) => set({ trait: on === isUsuallyTrait ? undefined : on })}
          />
          {(arm.predicates || (game?.predicates.length ?? 0) > 0) && (
            <ListField
              label="Only these predicates"
              help={`Of ${game?.predicates.join(", ")}.`}
              {...bound("predicates")}
            />
          )}
          {(arm.listeners || !isScene) && (
            <ListField
              label="Only to these listeners"
              help={`Seats, camps, trusted, untrusted, or roles${game ? `: ${game.roles.join(", ")}` : ""}.`}
              {...bound("listeners")}
            />
          )}
          <Select
            label="Manipulation check"
            path={["expects"]}
            help="What the rewrites must show before an effect can be ruled out."
            value={arm.expects && `${arm.expects.measure} ${arm.expects.direction}`}
            none="The usual check"
            options={EXPECTATIONS}
            onChange={expect}
          />
          <TextField
            label="Question for listeners and raters"
            help="Asked of two passages. The treated one must be the expected answer."
            rows={1}
            {...bound("question")}
          />
        </div>
      </details>
      {isCurrent && save.error && (
        <div className={styles.whole}>
          <Failure sent error={save.error} />
        </div>
      )}
    </Card>
  );
}
