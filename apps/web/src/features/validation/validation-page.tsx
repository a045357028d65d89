"use client";

import type { ValidationSummary } from "@ceteris/features/validation";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi } from "../../api";
import { count } from "../../format";
import { useUrlState } from "../../navigation/url-state";
import { ChoiceLink, COST, STARTED, STATUS, useNouns, useStudy } from "../../runs";
import { Button, type Column, Loaded, Modal, Panel, TablePanel, Tabs } from "../../ui";
import { ScoringForm, ValidationForm } from "./forms";
import { PARTS } from "./names";
import { Report } from "./report";

interface Props {
  name: string;
  title: string;
  description: string;
  validations: readonly ValidationSummary[];
  form(onStarted: (id: string) => void): ReactNode;
}

const whileAnyRuns = (validations: readonly ValidationSummary[]): number | false =>
  validations.some(({ status }) => status === "running") && 1000;

function modelsOf({ models, gate, seed }: ValidationSummary): string {
  const jobs = Object.entries(models).map(
    ([job, model]) => `${job === "gate" ? `${gate} gate` : job} ${[model].flat().join(", ")}`,
  );
  return [...jobs, `seed ${seed}`].join(" · ");
}

/** The list, with the chosen one's report below it. With nothing to list, the form stands in its place. */
function ValidationList({ name, title, description, validations, form }: Props): ReactNode {
  const url = useUrlState();
  const [adding, setAdding] = useState(false);
  const shown = validations.find(({ id }) => id === url.text("validation")) ?? validations[0];
  function onStarted(id: string): void {
    setAdding(false);
    url.set({ validation: id });
  }
  if (!shown)
    return (
      <Panel title={title} hint={description}>
        {form(onStarted)}
      </Panel>
    );
  const columns: Column<ValidationSummary>[] = [
    {
      header: "Of",
      cell({ id, parts, file }): ReactNode {
        const subject = file ? `${file.name}, ${file.textColumn}` : parts.map((part) => PARTS[part].title).join(", ");
        return (
          <ChoiceLink chosen={id === shown.id} href={url.href({ validation: id })}>
            {subject}
          </ChoiceLink>
        );
      },
    },
    STATUS,
    { header: "Settings", kind: "prose", cell: (row) => <span className="muted">{modelsOf(row)}</span> },
    { header: "Calls", kind: "number", cell: ({ modelCalls }) => count(modelCalls) },
    COST,
    STARTED,
  ];
  const add = (
    <Button look="small" onClick={() => setAdding(true)}>
      <Plus /> {title}
    </Button>
  );
  return (
    <>
      <TablePanel title="Validations" actions={add} columns={columns} rows={validations} />
      <Report key={shown.id} id={shown.id} name={name} />
      {adding && (
        <Modal wide title={title} description={description} onClose={() => setAdding(false)}>
          {form(onStarted)}
        </Modal>
      )}
    </>
  );
}

function Scorings({ name, judge }: { name: string; judge: string | null }): ReactNode {
  const query = useApi("GET /api/judge-scorings", {}, { refresh: whileAnyRuns });
  return (
    <Loaded query={query}>
      {(validations) => (
        <ValidationList
          name={name}
          title="Score the judge"
          description="See how far a model's politeness labels agree with your own, before you rely on them. Every study lists the same scores."
          validations={validations}
          form={(onStarted) => <ScoringForm usual={judge ?? "sim/fair"} onStarted={onStarted} />}
        />
      )}
    </Loaded>
  );
}

/** The validations of a study or of imported games. `name` goes on the files that are saved from it. */
export function ValidationPage({ runId, name }: { runId: string; name: string }): ReactNode {
  const url = useUrlState();
  const nouns = useNouns();
  const scoring = url.text("of") === "judge";
  const query = useApi(
    "GET /api/runs/{id}/validations",
    { id: runId },
    { refresh: ({ validations }) => whileAnyRuns(validations) },
  );
  const tabs = [
    { label: `These ${nouns.game}s`, href: url.href({ of: null, validation: null }), current: !scoring },
    { label: "The politeness judge", href: url.href({ of: "judge", validation: null }), current: scoring },
  ];
  return (
    <Loaded query={query}>
      {(offer) => (
        <>
          <Tabs segmented label="What to validate" tabs={tabs} />
          {scoring ? (
            <Scorings name={name} judge={offer.judge} />
          ) : (
            <ValidationList
              name={name}
              title="New validation"
              description="Check how the speakers spoke, and what any rewriting changed. Work that an earlier validation finished is not paid for again."
              validations={offer.validations}
              form={(onStarted) => <ValidationForm runId={runId} offer={offer} onStarted={onStarted} />}
            />
          )}
        </>
      )}
    </Loaded>
  );
}

export function StudyValidationPage(): ReactNode {
  const { id, study } = useStudy();
  return <ValidationPage runId={id} name={study} />;
}
