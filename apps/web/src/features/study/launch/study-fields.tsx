import type { Catalog } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { settingLabel } from "../../../format";
import { EntryNames, GameRules, type Schema, SchemaField } from "../../../forms";
import { IMPORTED } from "../../../navigation/paths";
import { Panel } from "../../../ui";
import { ArmsSection } from "./arms/arms-section";
import { BaselineField } from "./baseline-field";
import { type Draft, type Editing, gameIn, lacksItems } from "./draft";
import { FactorsSection } from "./factors/factors-section";
import { ModelsSection } from "./models-section";
import { ReadField } from "./read-field";
import { PromptsSection } from "./scene/prompts-section";
import { SceneSections } from "./scene/scene-sections";
import { TestsSection } from "./tests-section";
import type { StudyEstimating } from "./use-estimate";

/** Settings with a control of their own. Any other in the schema gets a plain field, so none can be missed. */
const PLACED = [
  "$schema",
  "version",
  "name",
  "games",
  "budgetUsd",
  "models",
  "entries",
  "prices",
  "arms",
  "factors",
  "contrasts",
  "primary",
  "game",
  "options",
  "baseline",
  "margins",
  "looks",
  "positiveControl",
  "outcomes",
  "scene",
  "recorded",
  "read",
];

/** Where the schema's own words are about games. */
const IN_SCENES: Record<string, Schema> = {
  name: { description: "The same name resumes a study." },
  games: {
    default: "All",
    description: "The first so many. Intervals need six clusters, and under twenty is a pilot.",
  },
  looks: {
    description: "The numbers of items at which you may look and then stop or extend. They share the 5% equally.",
  },
  positiveControl: { default: 1, description: "The share of the items that get it." },
  trait: { description: "Also rewrite the speaker's earlier words." },
  replicates: { description: "Replays of each arm for each treated turn." },
  controls: {
    default: "1 if read, else 2",
    description: "Replays with no rewriting. They show how far an answer drifts.",
  },
  weighting: { description: "Whether treated turns (units) or clusters weigh equally.", labels: { games: "clusters" } },
  seed: { description: "Fixes the order of choices and the bootstrap. It is never sent to a model." },
  temperature: { description: "For whatever is sampled." },
};

/** Another game, or another kind of replay, has other outcomes. */
const NO_TESTS = { primary: undefined, margins: undefined };

interface Props extends Editing {
  catalog: Catalog;
  estimating: StudyEstimating;
}

export function StudyFields({ draft, change, catalog, estimating }: Props): ReactNode {
  const { scene } = draft;
  const fields: Record<string, Schema> = Object.fromEntries(
    Object.entries((catalog.study as Schema).properties ?? {}).map(([key, schema]) => [
      key,
      { ...schema, ...(scene && IN_SCENES[key]) },
    ]),
  );
  const gameName = gameIn(draft, catalog);
  const isImported = draft.baseline?.startsWith(IMPORTED) ?? false;
  const isProbed = isImported || draft.replay === "probe";
  const game = scene || isImported ? undefined : catalog.games.find(({ name }) => name === gameName);
  // The catalog has the outcomes of a game whose answers are sampled. Any others depend on the study.
  const tested = game && (draft.read ?? "sample") === "sample" ? game : estimating.latest;
  const field = (key: string): ReactNode => (
    <SchemaField
      key={key}
      label={scene && key === "games" ? "Items to use" : settingLabel(key)}
      path={[key]}
      schema={fields[key]}
      value={draft[key as keyof Draft]}
      onChange={(value) => change({ [key]: value, ...(key === "replay" && { ...NO_TESTS, read: undefined }) })}
    />
  );
  const hidden = scene ? ["flip", "replay", "style"] : isImported ? ["replay", "style"] : [];
  const others = Object.keys(fields).filter((key) => !PLACED.includes(key) && !hidden.includes(key));
  return (
    <EntryNames value={draft.entries?.flatMap(({ as, model }) => as || model || []) ?? []}>
      {scene && <SceneSections draft={draft} change={change} scene={scene} />}
      {!lacksItems(draft) && (
        <>
          <Panel title="Study">
            <div className="fields">
              {["name", "games", "budgetUsd"].map(field)}
              {!scene && <BaselineField draft={draft} change={change} help={fields.baseline?.description} />}
            </div>
          </Panel>
          {!scene && !isImported && (
            <GameRules
              catalog={catalog}
              game={gameName}
              options={draft.options}
              onChange={(rules) => change({ ...rules, ...(rules.game !== gameName && NO_TESTS) })}
            />
          )}
          <ModelsSection draft={draft} change={change} fields={fields} game={game} />
          {scene && <PromptsSection prompts={estimating.estimate?.prompts} stale={estimating.stale} />}
          <ArmsSection draft={draft} change={change} catalog={catalog} game={game} />
          <FactorsSection draft={draft} change={change} estimate={estimating.estimate} />
          <TestsSection draft={draft} change={change} tested={tested} fields={fields} />
          <Panel title="Replays and calls" hint="An empty field takes the default that it shows.">
            <div className="fields">
              {others.slice(0, 1).map(field)}
              {(scene || isProbed) && (
                <ReadField draft={draft} onChange={(read) => change({ read, ...(!scene && NO_TESTS) })} />
              )}
              {others.slice(1).map(field)}
            </div>
          </Panel>
        </>
      )}
    </EntryNames>
  );
}
