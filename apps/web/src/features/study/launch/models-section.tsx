import type { ReactNode } from "react";
import { useApi } from "../../../api";
import { label } from "../../../format";
import { ListHead, ModelField, Prices, RemoveButton, type Schema } from "../../../forms";
import { Button, Link, Notice, Panel, Problem } from "../../../ui";
import { refinerModels } from "../../training";
import { changesIn } from "./arms/ways";
import type { Draft, Editing, GameEntry } from "./draft";
import { Entries, modelOf } from "./entries";

type Models = NonNullable<Draft["models"]>;

const KEYLESS = "hf/HuggingFaceTB/SmolLM2-360M-Instruct";

const IN_SCENES: Record<string, string> = {
  player: "Answers and replies, as provider/model.",
  rewriter: "Rewords for an arm that has an instruction. The model by default.",
  judge: "Checks rewrites, and answers a judge's questions. The rewriter by default.",
  listeners: "Each answers in place of the model, and hears the very same wordings. Several are compared.",
};

interface Part {
  models: Models;
  set(changes: Models): void;
}

function Listeners({ models: { listeners = [] }, set, help }: Part & { help: string | undefined }): ReactNode {
  const replace = (next: string[]): void => set({ listeners: next.length > 0 ? next : undefined });
  return (
    <>
      <ListHead title="Listeners" hint={help} what="Listener" onClick={() => replace([...listeners, ""])} />
      <div className="fields">
        {listeners.map((model, index) => (
          <div key={index} className="joined">
            <ModelField
              label={`Listener ${index + 1}`}
              path={["models", "listeners", index]}
              value={model}
              onChange={(next = "") => replace(listeners.with(index, next))}
            />
            <RemoveButton what={`listener ${index + 1}`} onClick={() => replace(listeners.toSpliced(index, 1))} />
          </div>
        ))}
      </div>
      <Problem path={["models", "listeners"]} label="Listeners" />
    </>
  );
}

function RoleAndSeatModels({
  models,
  set,
  game,
  player,
}: Part & { game: GameEntry | undefined; player: string }): ReactNode {
  const fieldsOf = (part: "roles" | "seats"): ReactNode =>
    [...new Set([...(game?.[part] ?? []), ...Object.keys(models[part] ?? {})])].map((name) => (
      <ModelField
        key={name}
        label={`Model for ${name}`}
        path={["models", part, name]}
        placeholder={player}
        value={models[part]?.[name]}
        onChange={(model) => {
          const { [name]: _, ...others } = models[part] ?? {};
          const next = model ? { ...others, [name]: model } : others;
          set({ [part]: Object.keys(next).length > 0 ? next : undefined });
        }}
      />
    ));
  return (
    <details>
      <summary>A model for each role or seat</summary>
      <div className="stack">
        <p className="hint">A seat's model comes before its role's.</p>
        <div className="fields">{fieldsOf("roles")}</div>
        <div className="fields">{fieldsOf("seats")}</div>
      </div>
    </details>
  );
}

export function ModelsSection({
  draft,
  change,
  fields,
  game,
}: Editing & { fields: Record<string, Schema>; game: GameEntry | undefined }): ReactNode {
  const ready = useApi("GET /api/providers", {}).data?.filter((provider) => provider.ready) ?? [];
  const parts = fields.models?.properties ?? {};
  const { models = {} } = draft;
  const set = (changes: Models): void => change({ models: { ...models, ...changes } });
  const helpFor = (part: string): string | undefined => (draft.scene ? IN_SCENES[part] : parts[part]?.description);
  const usual = (draft.scene && models.listeners?.[0]) || String(parts.player?.default);
  const { player = usual, rewriter = player, judge = rewriter, listeners = [] } = models;
  const used = { player, rewriter, judge };
  const named = (name: string): string => modelOf(name, draft.entries);
  const all = [
    ...Object.values(used),
    ...listeners,
    ...Object.values(draft.factors ?? {}).flatMap((levels) =>
      levels.flatMap(({ listenerModel }) => listenerModel ?? []),
    ),
    ...Object.values({ ...models.roles, ...models.seats }),
    ...Object.values(draft.scene?.agents ?? {}).flatMap(({ model }) => model ?? []),
  ].map(named);
  const refining = draft.arms.flatMap(changesIn).flatMap(({ refiner }) => refinerModels(refiner).map(named));
  function chooseKeyless(): void {
    const read = { replay: "probe", read: "logprobs", primary: undefined, margins: undefined } as const;
    if (draft.scene) set({ player: KEYLESS, listeners: undefined });
    else change({ ...read, models: { ...models, listeners: [KEYLESS] } });
  }
  const hint = (
    <>
      Models named sim/… are simulated, and free. Set up now: {ready.map(({ name }) => name).join(", ")}.{" "}
      <Link href="/providers">See the providers</Link>.
    </>
  );
  return (
    <Panel title="Models" hint={hint}>
      <div className="fields">
        {(["player", "rewriter", "judge"] as const).map((part) => (
          <ModelField
            key={part}
            label={draft.scene && part === "player" ? "Model" : label(part)}
            path={["models", part]}
            help={helpFor(part)}
            placeholder={used[part]}
            value={models[part]}
            onChange={(model) => set({ [part]: model })}
          />
        ))}
      </div>
      {all.every((model) => model.startsWith("sim/")) && (
        <Notice>
          <p>
            Simulated models say nothing about a real one. <code className="words">{KEYLESS}</code> is real, needs no
            key, and runs on this machine
            {draft.scene ? "" : ", though it is too small to play: it can listen in a probe-only study"}.
          </p>
          <Button look="small" onClick={chooseKeyless}>
            Use this model
          </Button>
        </Notice>
      )}
      <Listeners models={models} set={set} help={helpFor("listeners")} />
      {(!draft.scene || models.seats || models.roles) && (
        <RoleAndSeatModels models={models} set={set} game={game} player={player} />
      )}
      <Entries entries={draft.entries} schema={fields.entries} onChange={(entries) => change({ entries })} />
      <Prices prices={draft.prices} models={[...all, ...refining]} onChange={(prices) => change({ prices })} />
    </Panel>
  );
}
