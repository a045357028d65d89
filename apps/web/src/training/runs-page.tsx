"use client";

import type { TrainingSummary } from "@ceteris/lab/training";
import { GraduationCap, Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useApi } from "../api/queries";
import { count } from "../format/numbers";
import { dateTime, label } from "../format/words";
import { useUrlState } from "../navigation/url-state";
import { PageHead } from "../ui/page-head";
import { Panel } from "../ui/panel";
import { Empty, Loaded } from "../ui/states";
import { type Column, Pager, Table } from "../ui/table";
import { SimulatedTag, StatusTag } from "../ui/tags";
import { NEW_RUN, runPath } from "./paths";

const COLUMNS: Column<TrainingSummary>[] = [
  {
    header: "Run",
    cell: ({ name }) => (
      <Link href={runPath(name)}>
        <strong>{name}</strong>
      </Link>
    ),
  },
  {
    header: "Status",
    cell: ({ run }) => (
      <>
        <StatusTag status={run.status} /> <SimulatedTag when={run.simulated} />
      </>
    ),
  },
  { header: "Method", cell: ({ recipe }) => label(recipe.method) },
  { header: "Model", kind: "prose", cell: ({ recipe }) => recipe.model },
  { header: "Steps", kind: "number", cell: ({ step, steps }) => `${count(step)} of ${count(steps)}` },
  { header: "Started", kind: "number", cell: ({ run }) => <span className="muted">{dateTime(run.createdAt)}</span> },
];

export function RunsPage(): ReactNode {
  const url = useUrlState();
  const runs = useApi(
    "GET /api/training",
    { query: { page: url.whole("page") } },
    { refresh: ({ items }) => (items.some(({ run }) => run.status === "running") ? 2000 : 10_000) },
  );
  const start = (
    <Link className="button primary" href={NEW_RUN}>
      <Plus /> New training run
    </Link>
  );
  return (
    <>
      <PageHead title="Training" actions={start}>
        Adapters that teach an open model to listen and to persuade.
      </PageHead>
      <Panel flush title="All training runs">
        <Loaded query={runs}>
          {(page) => (
            <>
              {page.total === 0 ? (
                <Empty icon={GraduationCap} title="Nothing has been trained">
                  Start a run here or with “ceteris train”. The smoke recipes need no GPU.
                </Empty>
              ) : (
                <Table label="Training runs" columns={COLUMNS} rows={page.items} rowKey={({ name }) => name} />
              )}
              <Pager of={page} onPage={(page) => url.set({ page })} />
            </>
          )}
        </Loaded>
      </Panel>
    </>
  );
}
