import type { Catalog } from "@ceteris/lab";
import type { ReactNode } from "react";
import { label } from "../format/words";
import { type Option, Select } from "../ui/fields";
import { Panel } from "../ui/panel";
import { ArmsSection } from "./arms-section";
import type { Draft, Editing } from "./draft";
import { ModelsSection } from "./models-section";
import { type Schema, SchemaField } from "./schema-field";
import { TestsSection } from "./tests-section";

/** Settings with a control of their own. Any other in the schema gets a plain field, so none can be missed. */
const PLACED = [
  "version",
  "name",
  "games",
  "budgetUsd",
  "models",
  "prices",
  "arms",
  "contrasts",
  "primary",
  "game",
  "options",
];

const LABELS: Record<string, string> = {
  budgetUsd: "Budget (US$)",
  flip: "Whose words",
  maxTokens: "Longest reply (tokens)",
};

export function StudyFields({ draft, change, catalog }: Editing & { catalog: Catalog }): ReactNode {
  const fields = (catalog.study as Schema).properties ?? {};
  const gameName = draft.game ?? String(fields.game?.default);
  const game = catalog.games.find(({ name }) => name === gameName);
  const field = (key: string): ReactNode => (
    <SchemaField
      key={key}
      label={LABELS[key] ?? label(key)}
      schema={fields[key]}
      value={draft[key as keyof Draft]}
      onChange={(value) => change({ [key]: value })}
    />
  );
  return (
    <>
      <Panel title="Study">
        <div className="fields">{["name", "games", "budgetUsd"].map(field)}</div>
      </Panel>
      <ModelsSection draft={draft} change={change} fields={fields} />
      <ArmsSection draft={draft} change={change} catalog={catalog} />
      <TestsSection draft={draft} change={change} game={game} />
      <Panel title="Replays and calls" hint="An empty field takes the default that it shows.">
        <div className="fields">
          {Object.keys(fields)
            .filter((key) => !PLACED.includes(key))
            .map(field)}
        </div>
      </Panel>
      <Panel title="Rules of the game">
        <div className="fields">
          <Select
            label="Game"
            help={fields.game?.description}
            value={gameName}
            options={catalog.games.map(({ name, title }): Option => [name, title])}
            onChange={(next) => change({ game: next, options: undefined, primary: undefined })}
          />
          {Object.entries((game?.options as Schema | undefined)?.properties ?? {}).map(([key, schema]) => (
            <SchemaField
              key={key}
              label={label(key)}
              schema={schema}
              value={draft.options?.[key]}
              onChange={(value) => change({ options: { ...draft.options, [key]: value } })}
            />
          ))}
        </div>
      </Panel>
    </>
  );
}
