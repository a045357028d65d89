"use client";

import type { ListedRun } from "@ceteris/features/runs";
import type { ReactNode } from "react";
import { call, useApi } from "../../api";
import { label } from "../../format";
import { COST, RunControls, refreshRuns, STARTED, STATUS } from "../../runs";
import { type Column, Link, PagedList, PageHead, TablePanel } from "../../ui";

const COLUMNS: Column<ListedRun>[] = [
  {
    header: "Run",
    kind: "prose",
    cell: ({ title, page }) => (page ? <Link href={page}>{title}</Link> : title),
  },
  { header: "Kind", cell: ({ noun }) => label(noun) },
  STATUS,
  COST,
  STARTED,
  {
    header: "Actions",
    cell: (run) => (
      <div className="row">
        <RunControls run={run} noun={run.noun} />
      </div>
    ),
  },
];

export function RunsPage(): ReactNode {
  const deleted = useApi("GET /api/deleted-runs", {}).data ?? [];
  return (
    <>
      <PageHead title="All runs">Everything that is stored, of every kind, newest first.</PageHead>
      <PagedList
        label="Runs"
        read={(query) => call("GET /api/runs", { query })}
        refresh={refreshRuns}
        columns={COLUMNS}
      />
      <TablePanel
        title="Deleted studies"
        hint="These were deleted after their effects could be seen, so they stay on record."
        rows={deleted}
        columns={[
          { header: "Name", cell: ({ name }) => name },
          { header: "Plan's hash", kind: "prose", cell: ({ planHash }) => <code>{planHash}</code> },
          { header: "Deleted", kind: "number", cell: ({ deletedAt }) => deletedAt.slice(0, 10) },
        ]}
      />
    </>
  );
}
