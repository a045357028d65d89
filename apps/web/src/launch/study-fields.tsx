import type { Catalog } from "@ceteris/lab";
import type { ReactNode } from "react";
import { label } from "../format/words";
import { Panel } from "../ui/panel";
import { ArmsSection } from "./arms-section";
import { BaselineField } from "./baseline-field";
import type { Draft, Editing } from "./draft";
import { GameRules } from "./game-rules";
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
  "baseline",
  "margins",
  "looks",
  "positiveControl",
  "outcomes",
];

const LABELS: Record<string, string> = {
  budgetUsd: "Budget (US$)",
  flip: "Whose words",
  replay: "Kind of replay",
  trait: "A trait, not a sudden switch",
  style: "Agent style",
  maxTokens: "Longest reply (tokens)",
};

/** Another game, or another kind of replay, has other outcomes. */
const NO_TESTS = { primary: undefined, margins: undefined };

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
      onChange={(value) => change({ [key]: value, ...(key === "replay" && NO_TESTS) })}
    />
  );
  return (
    <>
      <Panel title="Study">
        <div className="fields">
          {["name", "games", "budgetUsd"].map(field)}
          <BaselineField draft={draft} change={change} help={fields.baseline?.description} />
        </div>
      </Panel>
      <GameRules
        catalog={catalog}
        game={gameName}
        options={draft.options}
        onChange={(rules) => change({ ...rules, ...(rules.game !== gameName && NO_TESTS) })}
      />
      <ModelsSection draft={draft} change={change} fields={fields} game={game} />
      <ArmsSection draft={draft} change={change} catalog={catalog} game={game} />
      <TestsSection draft={draft} change={change} game={game} fields={fields} />
      <Panel title="Replays and calls" hint="An empty field takes the default that it shows.">
        <div className="fields">
          {Object.keys(fields)
            .filter((key) => !PLACED.includes(key))
            .map(field)}
        </div>
      </Panel>
    </>
  );
}
