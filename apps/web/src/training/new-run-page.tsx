"use client";

import type { RecipeCatalog } from "@ceteris/lab/training";
import { Download, LoaderCircle, Play } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { stringify } from "yaml";
import { useAction, useApi } from "../api/queries";
import { counted } from "../format/numbers";
import styles from "../launch/launch.module.css";
import type { Schema } from "../launch/schema-field";
import { useUrlState } from "../navigation/url-state";
import { download } from "../saving/download";
import { Select } from "../ui/fields";
import { PageHead } from "../ui/page-head";
import { Panel } from "../ui/panel";
import { useSettled } from "../ui/settled";
import { Failure, Loaded, Notice } from "../ui/states";
import { runPath, TRAINING } from "./paths";
import { type Draft, RecipeFields } from "./recipe-fields";

const FIRST_EXAMPLE = "listener-smoke";

function StartPanel({ draft, ready, onStarted }: { draft: Draft; ready: boolean; onStarted(): void }): ReactNode {
  const router = useRouter();
  const text = JSON.stringify(draft);
  const settled = useSettled(text, 400);
  const plan = useApi("POST /api/drafts/recipe", { body: JSON.parse(settled) }, { keep: true });
  const launch = useAction("POST /api/training");
  const stale = settled !== text || plan.isPlaceholderData || plan.isPending;
  const onSuccess = ({ name }: { name: string }): void => {
    onStarted();
    router.push(runPath(name));
  };
  return (
    <Panel title="Start" actions={stale && <LoaderCircle className="spin muted" />}>
      {!ready && (
        <Notice tone="warn">The trainer is not set up. Run “ceteris setup trainer” once, where the server runs.</Notice>
      )}
      <Failure error={plan.error} />
      {plan.data && !plan.error && (
        <p className="muted">
          {counted(plan.data.steps, "step")} with {plan.data.recipe.model}, on the server's machine. A model from the
          hub is downloaded once.
        </p>
      )}
      {JSON.stringify(launch.variables?.body) === text && <Failure error={launch.error} />}
      <div className="row">
        <button
          type="button"
          className="button primary"
          disabled={stale || plan.isError || launch.isPending || launch.isSuccess}
          onClick={() => launch.mutate({ body: draft }, { onSuccess })}
        >
          <Play /> Start the run
        </button>
        <button
          type="button"
          className="button"
          onClick={() => download(`${draft.name}.yaml`, new Blob([stringify(draft)]))}
        >
          <Download /> Save the recipe
        </button>
      </div>
    </Panel>
  );
}

/** `origin` names what the form began from. Under it, the form outlives a reload or a visit to another page. */
function Form({
  catalog,
  origin,
  initial,
  children,
}: {
  catalog: RecipeCatalog;
  origin: string;
  initial: Draft;
  children?: ReactNode;
}): ReactNode {
  const kept = `ceteris-recipe ${origin}`;
  const [draft, setDraft] = useState<Draft>(() => JSON.parse(sessionStorage.getItem(kept) ?? "null") ?? initial);
  const method = catalog.methods.find(({ name }) => name === draft.method);
  function change(next: Draft): void {
    setDraft(next);
    sessionStorage.setItem(kept, JSON.stringify(next));
  }
  return (
    <div className={styles.columns}>
      <div className="stack loose">
        {children}
        {method && (
          <RecipeFields title={method.title} schema={method.schema as Schema} value={draft} onChange={change} />
        )}
      </div>
      <div className={`stack loose ${styles.aside}`}>
        <StartPanel draft={draft} ready={catalog.ready} onStarted={() => sessionStorage.removeItem(kept)} />
      </div>
    </div>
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
  return (
    <Loaded query={query}>
      {({ recipe }) => (
        <Form
          key={name}
          catalog={catalog}
          origin={`run ${name}`}
          initial={{ ...recipe, name: `${name.slice(0, 59)}-copy` }}
        />
      )}
    </Loaded>
  );
}

export function NewRunPage(): ReactNode {
  const clone = useUrlState().text("clone");
  const query = useApi("GET /api/recipes", {});
  return (
    <>
      <PageHead trail={[["Training", TRAINING]]} title="New training run">
        The form makes the same recipe that “ceteris train” reads from a file.
      </PageHead>
      <Loaded query={query}>
        {(catalog) => (clone ? <FromRun catalog={catalog} name={clone} /> : <FromExample catalog={catalog} />)}
      </Loaded>
    </>
  );
}
