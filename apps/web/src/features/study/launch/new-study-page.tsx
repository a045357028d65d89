"use client";

import type { Catalog } from "@ceteris/features/study";
import { type ReactNode, useState } from "react";
import { useApi } from "../../../api";
import { explainStudy, FormColumns, useKeptDraft, useUnused } from "../../../forms";
import { type UrlState, useUrlState } from "../../../navigation/url-state";
import { KnownOutcomes, Loaded, PageHead } from "../../../ui";
import {
  BLANKS,
  cloneOf,
  type Draft,
  draftOf,
  followingPlan,
  gameIn,
  type Kind,
  kindOf,
  lacksItems,
  type Recommended,
  tidy,
} from "./draft";
import { STUDY_DRAFTS } from "./kept-draft";
import { StudyLaunch } from "./launch-panel";
import { StartingPoints } from "./starting-points";
import { StudyFields } from "./study-fields";
import { StudyFile } from "./study-file";
import { useStudyEstimate } from "./use-estimate";

interface Props {
  catalog: Catalog;
  /** Names what the form began from: a blank of some kind, a preset or a stored study. */
  origin: string;
  initial: Draft;
  /** The paused study that the form changes. */
  paused?: string;
}

function StudyForm({ catalog, origin, initial, paused }: Props): ReactNode {
  const [kept, replace, onLaunched] = useKeptDraft(`study ${origin}`, initial, STUDY_DRAFTS);
  // The items of a copy can't be dropped again, so if they were too large to keep it starts afresh.
  const draft = lacksItems(kept) && !lacksItems(initial) ? initial : kept;
  const [edited, setEdited] = useState<string | null>(null);
  const study = tidy(draft);
  const estimating = useStudyEstimate(study);
  const game = catalog.games.find(({ name }) => name === gameIn(draft, catalog));
  const aside = (
    <>
      {!lacksItems(study) && (
        <StudyLaunch
          study={study}
          estimating={estimating}
          resumes={study.name === paused}
          unapplied={edited !== null}
          onLaunched={onLaunched}
        />
      )}
      <StudyFile study={study} edited={edited} onEdit={setEdited} onLoad={replace} />
    </>
  );
  return (
    <KnownOutcomes value={draft.scene ? [] : (game?.outcomes ?? [])}>
      {!paused && <StartingPoints catalog={catalog} kind={kindOf(draft)} />}
      <FormColumns aside={aside} explain={explainStudy(gameIn(draft, catalog))}>
        <StudyFields
          draft={draft}
          change={(changes) => replace({ ...draft, ...changes })}
          catalog={catalog}
          estimating={estimating}
        />
      </FormColumns>
    </KnownOutcomes>
  );
}

/** The plan page puts what it recommends in the address. */
function recommendedIn({ text, whole }: UrlState): Recommended | undefined {
  const [games, outcome] = [whole("games"), text("outcome")];
  const [margin, budgetUsd] = ["margin", "budgetUsd"].map((key) => Number(text(key)) || undefined);
  if (!games || !outcome) return undefined;
  return { games, outcome, margin, budgetUsd, looks: Math.min(whole("looks") ?? 1, 100) };
}

function Clone({ catalog, name, plan }: { catalog: Catalog; name: string; plan?: Recommended }): ReactNode {
  const query = useApi("GET /api/studies/{name}/spec", { name });
  const unused = useUnused(name);
  const origin = `clone ${name} ${JSON.stringify(plan)}`;
  return (
    <Loaded query={query}>
      {(spec) => (
        <Loaded query={unused}>
          {(free) => (
            <StudyForm
              key={origin}
              catalog={catalog}
              origin={origin}
              initial={cloneOf(plan ? followingPlan(spec, plan) : spec, free)}
            />
          )}
        </Loaded>
      )}
    </Loaded>
  );
}

function Change({ catalog, name }: { catalog: Catalog; name: string }): ReactNode {
  return (
    <Loaded query={useApi("GET /api/studies/{name}/spec", { name })}>
      {(spec) => (
        <StudyForm key={name} catalog={catalog} origin={`change ${name}`} initial={draftOf(spec)} paused={name} />
      )}
    </Loaded>
  );
}

export function NewStudyPage(): ReactNode {
  const url = useUrlState();
  const query = useApi("GET /api/catalog", {});
  const [clone, change] = [url.text("clone"), url.text("change")];
  const plan = recommendedIn(url);
  const kind = (Object.keys(BLANKS) as Kind[]).find((known) => known === url.text("kind"));
  return (
    <>
      {change ? (
        <PageHead title={`Change ${change}`}>
          A model that has yet to answer in the study can be replaced, or given other settings.
        </PageHead>
      ) : (
        <PageHead title="New study">
          {clone && plan
            ? `The study that the pilot ${clone} recommends. Games get a new seed. Your own items must be new too, so drop a file of them.`
            : clone
              ? `A copy of ${clone}. It has controls of its own, and a new seed unless it borrows its games.`
              : "Fill in the form, or load a study file."}
        </PageHead>
      )}
      <Loaded query={query}>
        {(catalog) => {
          if (change) return <Change catalog={catalog} name={change} />;
          if (clone) return <Clone catalog={catalog} name={clone} plan={plan} />;
          const preset = catalog.presets.find(({ id }) => id === url.text("preset"));
          const origin = `${kind} ${preset?.id}`;
          const initial = preset?.study ?? BLANKS[kind ?? "game"];
          return <StudyForm key={origin} catalog={catalog} origin={origin} initial={initial} />;
        }}
      </Loaded>
    </>
  );
}
