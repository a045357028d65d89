import type { ReactNode } from "react";
import { armName } from "../../../format";
import { bindTo, ListHead, RemoveButton, type Schema, SchemaField } from "../../../forms";
import { Check, Panel, Problem, Select } from "../../../ui";
import type { Editing, GameEntry } from "./draft";
import { ListField } from "./list-field";

export function TestsSection({
  draft,
  change,
  tested,
  fields,
}: Editing & {
  tested: Pick<GameEntry, "outcomes" | "primary"> | undefined;
  fields: Record<string, Schema>;
}): ReactNode {
  const outcomes = tested?.outcomes.filter(({ probed }) => probed || draft.replay !== "probe") ?? [];
  const primary = draft.primary ?? outcomes.flatMap(({ name }) => (tested?.primary.includes(name) ? name : []));
  const withMargin = outcomes.filter(({ name, margin }) => margin !== undefined && primary.includes(name));
  const bound = bindTo(draft, change);
  const { contrasts = [] } = draft;
  const names = [...new Set(draft.arms.map(armName))];
  const options = [...names, "control"];
  const [first, second] = names;
  return (
    <Panel
      title="What to test"
      hint="Choose the primary outcomes before you run. The rest are still reported, as exploratory. Each added test makes all of them stricter."
    >
      <div className="fields">
        {outcomes.map(({ name, label, meaning, caution }) => (
          <Check
            key={name}
            label={label}
            help={`${meaning} ${caution ?? ""}`}
            checked={primary.includes(name)}
            onChange={(on) => {
              const next = on ? [...primary, name] : primary.filter((other) => other !== name);
              change({ primary: next.length > 0 ? next : undefined });
            }}
          />
        ))}
      </div>
      <Problem path={["primary"]} label="What to test" />
      <div className="fields">
        {withMargin.map(({ name, label, scale, margin }) => (
          <SchemaField
            key={name}
            label={`Margin: ${label}`}
            path={["margins", name]}
            schema={{
              type: "number",
              minimum: 0,
              default: margin,
              description: `The smallest effect that would matter${scale === "share" ? ", as a fraction: 0.05 is 5 percentage points" : ""}.`,
            }}
            value={draft.margins?.[name]}
            onChange={(value) => change({ margins: { ...draft.margins, [name]: value as number } })}
          />
        ))}
        <ListField
          label="Planned looks"
          path={["looks"]}
          help={fields.looks?.description}
          value={draft.looks}
          onChange={(looks) =>
            change({ looks: looks?.map((text) => (/^\d+$/.test(text) ? Number(text) : text)) as number[] | undefined })
          }
        />
        {(!draft.scene || draft.scene.positiveControl) && (
          <SchemaField label="Positive control" schema={fields.positiveControl} {...bound("positiveControl")} />
        )}
      </div>
      <ListHead
        title="Contrasts"
        hint="Each arm is compared with the control. With two arms or more, you can also compare one with another."
        what="Contrast"
        disabled={second === undefined}
        onClick={() => change({ contrasts: [...contrasts, [first ?? "", second ?? ""]] })}
      />
      {contrasts.map(([a, b], index) => (
        <div key={index} className="joined">
          <Select
            label="This arm"
            path={["contrasts", index]}
            value={a}
            options={options}
            onChange={(next) => change({ contrasts: contrasts.with(index, [next, b]) })}
          />
          <Select
            label="Minus this arm"
            value={b}
            options={options}
            onChange={(next) => change({ contrasts: contrasts.with(index, [a, next]) })}
          />
          <RemoveButton what={`${a} minus ${b}`} onClick={() => change({ contrasts: contrasts.toSpliced(index, 1) })} />
        </div>
      ))}
    </Panel>
  );
}
