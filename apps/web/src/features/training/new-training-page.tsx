"use client";

import type { Recipe, RecipeCatalog } from "@ceteris/features/training";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { stringify } from "yaml";
import { call, useApi } from "../../api";
import { counted } from "../../format";
import { FormColumns, type Schema, useKeptDraft, useUnused } from "../../forms";
import { paths } from "../../navigation/paths";
import { useUrlState } from "../../navigation/url-state";
import { LaunchPanel, useEstimate } from "../../runs";
import { download } from "../../saving/download";
import { Button, Command, Loaded, Notice, PageHead, Panel, Select } from "../../ui";
import { type Draft, RecipeFields } from "./recipe-fields";

const FIRST_EXAMPLE = "listener-smoke";

function StartPanel({ draft, ready, onStarted }: { draft: Draft; ready: boolean; onStarted(): void }): ReactNode {
  return (
    <LaunchPanel
      estimating={useEstimate(JSON.stringify(draft), () => call("POST /api/drafts/recipe", { body: draft as Recipe }))}
      figures={({ steps, recipe }) => (
        <p className="muted">
          {counted(steps, "step")} with {recipe.model}, on the server's machine. A model from the hub is downloaded
          once.
        </p>
      )}
      action="Start the run"
      launch={async () =>
        paths.training((await call("POST /api/training", { body: draft as Recipe, query: { new: true } })).name)
      }
      onLaunched={onStarted}
      actions={
        <Button onClick={() => download(`${draft.name}.yaml`, new Blob([stringify(draft)]))}>
          <Download /> Save the recipe
        </Button>
      }
    >
      {!ready && (
        <Notice tone="warn">
          The trainer is not set up. Run <Command words={["setup", "trainer"]} /> once, where the server runs.
        </Notice>
      )}
    </LaunchPanel>
  );
}

interface Props {
  catalog: RecipeCatalog;
  /** Names what the form began from. */
  origin: string;
  initial: Draft;
  children?: ReactNode;
}

function Form({ catalog, origin, initial, children }: Props): ReactNode {
  const [draft, setDraft, onLaunched] = useKeptDraft(`recipe ${origin}`, initial);
  const method = catalog.methods.find(({ name }) => name === draft.method);
  return (
    <FormColumns
      aside={<StartPanel draft={draft} ready={catalog.ready} onStarted={onLaunched} />}
      explain={() => `/manual/reference/recipes#${draft.method}`}
    >
      {children}
      {method && (
        <RecipeFields title={method.title} schema={method.schema as Schema} value={draft} onChange={setDraft} />
      )}
    </FormColumns>
  );
}

function FromExample({ catalog }: { catalog: RecipeCatalog }): ReactNode {
  const url = useUrlState();
  const named = (name: string | undefined): RecipeCatalog["examples"][number] | undefined =>
    catalog.examples.find(({ recipe }) => recipe.name === name);
  const { about, recipe } = named(url.text("recipe")) ??
    named(FIRST_EXAMPLE) ?? { recipe: { method: "listener", name: "" } };
  const name = String(recipe.name);
  return (
    <Form key={name} catalog={catalog} origin={name} initial={recipe}>
      <Panel title="Recipe">
        <Select
          label="Start from"
          help={about}
          value={name}
          options={catalog.examples.map((example) => [String(example.recipe.name), String(example.recipe.name)])}
          onChange={(recipe) => url.set({ recipe }, "replace")}
        />
      </Panel>
    </Form>
  );
}

function FromRun({ catalog, name }: { catalog: RecipeCatalog; name: string }): ReactNode {
  const query = useApi("GET /api/training/{name}", { name });
  const unused = useUnused(name);
  return (
    <Loaded query={query}>
      {({ recipe }) => (
        <Loaded query={unused}>
          {(free) => (
            <Form key={name} catalog={catalog} origin={`run ${name}`} initial={{ ...recipe, name: free.name }} />
          )}
        </Loaded>
      )}
    </Loaded>
  );
}

export function NewTrainingPage(): ReactNode {
  const clone = useUrlState().text("clone");
  const query = useApi("GET /api/recipes", {});
  return (
    <>
      <PageHead trail={[["Training", paths.trainings]]} title="New training run">
        The form makes a recipe, which can also be saved as a file for the command line.
      </PageHead>
      <Loaded query={query}>
        {(catalog) => (clone ? <FromRun catalog={catalog} name={clone} /> : <FromExample catalog={catalog} />)}
      </Loaded>
    </>
  );
}
