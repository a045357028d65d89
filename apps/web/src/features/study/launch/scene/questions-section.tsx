import type { Ask, SceneInput } from "@ceteris/experiment";
import type { ReactNode } from "react";
import { AddButton, bindTo, Card, ModelField, RemoveButton } from "../../../../forms";
import styles from "../../../../forms/forms.module.css";
import { Panel, Select } from "../../../../ui";
import { AskFields, firstAsked, YES_OR_NO } from "./ask-fields";
import { freeName, renamed, type SceneEditing } from "./editing";
import { NameField, TextField } from "./text-field";

type Agents = NonNullable<SceneInput["agents"]>;

/** Those whom a model plays: whoever is asked, speaks without given words, or has settings. */
function agentsIn({ ask, turns = [], agents = {} }: SceneInput): string[] {
  const speaking = turns.flatMap(({ speaker, say }) => (say === undefined ? speaker : []));
  return [...new Set([...Object.values(ask).flatMap(({ of = [] }) => of), ...speaking, ...Object.keys(agents)])];
}

function speakersIn(scene: SceneInput): string[] {
  return [...new Set([...agentsIn(scene), ...(scene.turns ?? []).map(({ speaker }) => speaker)])];
}

/** Someone who is only asked must be among the agents, and an agent with no part and no settings must not. */
function withAgents(scene: SceneInput): SceneInput {
  if (!scene.turns) return scene;
  const asked = Object.values(scene.ask).flatMap(({ of = [] }) => of);
  const kept = Object.entries(scene.agents ?? {}).filter(([, { system, model }]) => system || model);
  return { ...scene, agents: { ...Object.fromEntries(asked.map((name) => [name, {}])), ...Object.fromEntries(kept) } };
}

function AgentFields({ scene, set, name }: SceneEditing & { name: string }): ReactNode {
  const { agents = {}, turns = [], ask, treat } = scene;
  const own: Agents[string] = (Object.hasOwn(agents, name) && agents[name]) || {};
  const bound = bindTo(own, (changes) => set({ agents: { ...agents, [name]: { ...own, ...changes } } }));
  function rename(next: string): void {
    const follow = (who: string): string => (who === name ? next : who);
    const asks = Object.entries(ask).map(([key, { of, ...rest }]) => [
      key,
      { of: Array.isArray(of) ? of.map(follow) : of && follow(of), ...rest },
    ]);
    set({
      agents: renamed(agents, name, next),
      turns: turns.map((turn) => ({ ...turn, speaker: follow(turn.speaker) })),
      treat: follow(treat),
      ask: Object.fromEntries(asks),
    });
  }
  return (
    <Card path={["scene", "agents", name]} label={`Agent ${name}`}>
      <NameField label="Agent's name" value={name} taken={speakersIn(scene)} onChange={rename} />
      <ModelField label="Its own model" placeholder="The study's model" {...bound("model")} />
      <div className={styles.whole}>
        <TextField
          rows={2}
          label="System prompt"
          help="Optional. {{column}} stands for an item's text, here and in a question."
          {...bound("system")}
        />
      </div>
    </Card>
  );
}

export function QuestionsSection(editing: SceneEditing): ReactNode {
  const { draft, change, scene } = editing;
  const names = Object.keys(scene.ask);
  const setAsk = (name: string, ask: Ask): void =>
    change({ scene: withAgents({ ...scene, ask: { ...scene.ask, [name]: ask } }) });

  /** The tests and the positive control follow an outcome that is renamed. The tests go with one that is removed. */
  function rename(from: string, to: string | null): void {
    const { positiveControl: control } = scene;
    const follow = (name: string | undefined): string | undefined => (name === from ? (to ?? from) : name);
    const primary = draft.primary?.flatMap((name) => (name === from ? (to ?? []) : name));
    change({
      primary: primary?.length ? primary : undefined,
      margins: draft.margins && renamed(draft.margins, from, to),
      scene: withAgents({
        ...scene,
        ask: renamed(scene.ask, from, to),
        positiveControl: control && { ...control, lowers: follow(control.lowers), raises: follow(control.raises) },
      }),
    });
  }
  function add(): void {
    const source = scene.turns ? { of: firstAsked(scene), question: "" } : { judge: "" };
    setAsk(freeName("outcome", names), { ...source, choices: YES_OR_NO });
  }
  return (
    <Panel
      title={scene.turns ? "Who is asked, and what" : "What to measure"}
      hint="Each answer is an outcome, which is compared between the wordings."
      actions={<AddButton what="Outcome" onClick={add} />}
    >
      {Object.entries(scene.ask).map(([name, ask], index) => (
        <Card key={index} path={["scene", "ask", name]} label={`Outcome ${name}`}>
          <div className="joined">
            <NameField label="Outcome's name" value={name} taken={names} onChange={(next) => rename(name, next)} />
            <RemoveButton disabled={names.length === 1} what={name} onClick={() => rename(name, null)} />
          </div>
          <AskFields scene={scene} ask={ask} onChange={(next) => setAsk(name, next)} />
          {ask.of !== undefined && (
            <Select
              label="Put to"
              path={["of"]}
              value={[ask.of].flat().join(", ")}
              options={speakersIn(scene)}
              onChange={(of) => setAsk(name, { ...ask, of })}
            />
          )}
        </Card>
      ))}
      {agentsIn(scene).map((name, index) => (
        <AgentFields key={index} {...editing} name={name} />
      ))}
    </Panel>
  );
}
