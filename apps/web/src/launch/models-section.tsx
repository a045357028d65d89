import Link from "next/link";
import { type ReactNode, useId } from "react";
import { useApi } from "../api/queries";
import { label } from "../format/words";
import { Field } from "../ui/fields";
import { Panel } from "../ui/panel";
import type { Editing } from "./draft";
import type { Schema } from "./schema-field";

const PRICES = [
  ["input", "Input"],
  ["cachedInput", "Cached input"],
  ["output", "Output"],
] as const;

function Prices({ draft, change, models }: Editing & { models: readonly string[] }): ReactNode {
  function setPrice(model: string, kind: string, text: string): void {
    const price = { ...draft.prices?.[model], [kind]: text === "" ? undefined : Number(text) };
    const { [model]: _, ...others } = draft.prices ?? {};
    const given = Object.values(price).some((value) => value !== undefined);
    change({ prices: (given ? { ...others, [model]: price } : others) as Editing["draft"]["prices"] });
  }
  return models.map((model) => (
    <fieldset key={model}>
      <legend>{model}</legend>
      <div className="fields">
        {PRICES.map(([kind, name]) => (
          <Field key={kind} label={name}>
            {(control) => (
              <input
                {...control}
                type="number"
                min={0}
                step="any"
                value={draft.prices?.[model]?.[kind] ?? ""}
                onChange={({ target }) => setPrice(model, kind, target.value)}
              />
            )}
          </Field>
        ))}
      </div>
    </fieldset>
  ));
}

export function ModelsSection({ draft, change, fields }: Editing & { fields: Record<string, Schema> }): ReactNode {
  const list = useId();
  const ready = useApi("GET /api/providers", {}).data?.filter((provider) => provider.ready) ?? [];
  const suggestions = ready.flatMap(({ name, suggestedModels }) =>
    suggestedModels.map((model) => (model.startsWith(`${name}/`) ? model : `${name}/${model}`)),
  );
  const roles = fields.models?.properties ?? {};
  const player = draft.models?.player ?? String(roles.player?.default);
  const rewriter = draft.models?.rewriter ?? player;
  const used = { player, rewriter, judge: draft.models?.judge ?? rewriter };
  const priced = [
    ...new Set([
      ...Object.values(used).filter((model) => !model.startsWith("sim/")),
      ...Object.keys(draft.prices ?? {}),
    ]),
  ];
  const hint = (
    <>
      Models named sim/… are simulated, and free. Set up now: {ready.map(({ name }) => name).join(", ")}.{" "}
      <Link href="/providers">See the providers</Link>.
    </>
  );
  return (
    <Panel title="Models" hint={hint}>
      <div className="fields">
        {(["player", "rewriter", "judge"] as const).map((role) => (
          <Field key={role} label={label(role)} help={roles[role]?.description}>
            {(control) => (
              <input
                {...control}
                list={list}
                spellCheck={false}
                placeholder={used[role]}
                value={draft.models?.[role] ?? ""}
                onChange={({ target }) =>
                  change({ models: { ...draft.models, [role]: target.value.trim() || undefined } })
                }
              />
            )}
          </Field>
        ))}
      </div>
      <datalist id={list}>
        {suggestions.map((model) => (
          <option key={model} value={model} />
        ))}
      </datalist>
      {priced.length > 0 && (
        <details>
          <summary>Prices</summary>
          <div className="stack">
            <p className="hint">{fields.prices?.description}</p>
            <Prices draft={draft} change={change} models={priced} />
          </div>
        </details>
      )}
    </Panel>
  );
}
