"use client";

import type { StudySummary } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { allPages, call, useApi } from "../../../api";
import { armName, count, counted, listenersOf } from "../../../format";
import { paths } from "../../../navigation/paths";
import { useUrlState } from "../../../navigation/url-state";
import { COST, NewRunLink, nounsOf, refreshRuns, STARTED, shareDone } from "../../../runs";
import type { CsvRow } from "../../../saving/csv";
import { SaveCsv } from "../../../saving/save-button";
import { sourceOf } from "../../../saving/source";
import {
  type Column,
  Empty,
  Link,
  Loaded,
  PageHead,
  Pager,
  Panel,
  SimulatedTag,
  StatusTag,
  Table,
  Tabs,
} from "../../../ui";
import { StartButtons } from "./start-buttons";
import { Welcome } from "./welcome";

const armsOf = ({ spec }: StudySummary): string => spec.arms.map(armName).join(", ");

const COLUMNS: Column<StudySummary>[] = [
  {
    header: "Study",
    kind: "name",
    cell: ({ study }) => (
      <Link href={paths.study(study)}>
        <strong>{study}</strong>
      </Link>
    ),
  },
  {
    header: "Status",
    cell: (summary) => (
      <>
        <StatusTag status={summary.status} /> {summary.status !== "done" && shareDone(summary.progress)}{" "}
        <SimulatedTag when={summary.simulated} partly={sourceOf(summary).partly} />
      </>
    ),
  },
  { header: "Model", kind: "name", cell: ({ spec }) => listenersOf(spec)?.join(", ") ?? spec.models.player },
  { header: "Arms", kind: "name", cell: armsOf },
  { header: "Size", kind: "number", cell: ({ spec, progress }) => counted(progress.gamesDone, nounsOf(spec).game) },
  { header: "Replays", kind: "number", cell: ({ counts }) => count(counts.replays) },
  COST,
  STARTED,
];

function csvRow(summary: StudySummary): CsvRow {
  const { study, status, simulated, spec, counts, spend, createdAt } = summary;
  return {
    study,
    status,
    simulated,
    player: spec.models.player,
    arms: armsOf(summary),
    ...counts,
    costUsd: spend.costUsd,
    createdAt,
  };
}

export function StudiesPage(): ReactNode {
  const url = useUrlState();
  const archived = Boolean(url.text("archived"));
  const studies = useApi(
    "GET /api/studies",
    { query: { archived, page: url.whole("page") } },
    { refresh: ({ items }) => refreshRuns(items) },
  );
  const fresh = !archived && studies.data?.total === 0;
  const rows = async (): Promise<CsvRow[]> =>
    (await allPages((paging) => call("GET /api/studies", { query: { archived, ...paging } }))).map(csvRow);
  const actions = (
    <>
      <Tabs
        segmented
        label="Lists"
        tabs={[
          { label: "Current", href: "/", current: !archived },
          { label: "Archived", href: "/?archived=1", current: archived },
        ]}
      />
      {studies.data && !fresh && (
        <>
          <StartButtons />
          <NewRunLink href="/new" noun="study" />
        </>
      )}
    </>
  );
  return (
    <>
      <PageHead title="Studies" actions={actions} />
      <Loaded query={studies}>
        {(page) =>
          fresh ? (
            <Welcome />
          ) : (
            <Panel
              flush
              title={archived ? "Archived studies" : "Current studies"}
              actions={page.total > 0 && <SaveCsv subject="studies" rows={rows} />}
            >
              {page.total === 0 ? (
                <Empty title="Nothing is archived">
                  Archiving takes a study off the first page, and keeps all its data.
                </Empty>
              ) : (
                <Table label="Studies" columns={COLUMNS} rows={page.items} />
              )}
              <Pager of={page} onPage={(page) => url.set({ page })} />
            </Panel>
          )
        }
      </Loaded>
    </>
  );
}
