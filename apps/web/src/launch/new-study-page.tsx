"use client";

import type { Catalog } from "@ceteris/lab";
import { type ReactNode, useState } from "react";
import { useApi } from "../api/queries";
import { useUrlState } from "../navigation/url-state";
import { PageHead } from "../ui/page-head";
import { Loaded } from "../ui/states";
import { BLANK, cloneOf, type Draft, keepDraft, keptDraft, tidy } from "./draft";
import styles from "./launch.module.css";
import { LaunchPanel } from "./launch-panel";
import { StudyFields } from "./study-fields";
import { StudyFile } from "./study-file";

/** `origin` names what the form began from: nothing, a preset or another study. */
function StudyForm({ catalog, origin, initial }: { catalog: Catalog; origin: string; initial: Draft }): ReactNode {
  const [draft, setDraft] = useState(() => keptDraft(origin) ?? initial);
  const [edited, setEdited] = useState<string | null>(null);
  const study = tidy(draft);
  function replace(next: Draft): void {
    setDraft(next);
    keepDraft(origin, next);
  }
  return (
    <div className={styles.columns}>
      <div className="stack loose">
        <StudyFields draft={draft} change={(changes) => replace({ ...draft, ...changes })} catalog={catalog} />
      </div>
      <div className={`stack loose ${styles.aside}`}>
        <LaunchPanel study={study} unapplied={edited !== null} />
        <StudyFile study={study} edited={edited} onEdit={setEdited} onLoad={replace} />
      </div>
    </div>
  );
}

function Clone({ catalog, name }: { catalog: Catalog; name: string }): ReactNode {
  const study = useApi("GET /api/studies/{name}", { name });
  return (
    <Loaded query={study}>
      {({ spec }) => <StudyForm key={name} catalog={catalog} origin={`clone ${name}`} initial={cloneOf(spec)} />}
    </Loaded>
  );
}

export function NewStudyPage(): ReactNode {
  const url = useUrlState();
  const query = useApi("GET /api/catalog", {});
  const clone = url.text("clone");
  return (
    <>
      <PageHead title="New study">
        {clone
          ? `A copy of ${clone}. It has controls of its own.`
          : "Start from a preset, load a study file, or fill in the form."}
      </PageHead>
      <Loaded query={query}>
        {(catalog) => {
          const preset = catalog.presets.find(({ id }) => id === url.text("preset"));
          const origin = `preset ${preset?.id}`;
          return (
            <>
              <div className={styles.presets}>
                {catalog.presets.map(({ id, title, description }) => (
                  <button
                    key={id}
                    type="button"
                    className={`panel ${styles.preset}`}
                    aria-pressed={id === preset?.id}
                    onClick={() => url.set({ preset: id, clone: null })}
                  >
                    <strong>{title}</strong>
                    <span className="hint">{description}</span>
                  </button>
                ))}
              </div>
              {clone ? (
                <Clone catalog={catalog} name={clone} />
              ) : (
                <StudyForm key={origin} catalog={catalog} origin={origin} initial={preset?.study ?? BLANK} />
              )}
            </>
          );
        }}
      </Loaded>
    </>
  );
}
