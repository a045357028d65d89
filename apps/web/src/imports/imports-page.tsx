"use client";

import type { Collection } from "@ceteris/lab/imports";
import Link from "next/link";
import type { ReactNode } from "react";
import { useApi } from "../api/queries";
import { count } from "../format/numbers";
import { dateTime } from "../format/words";
import { useUrlState } from "../navigation/url-state";
import { PageHead } from "../ui/page-head";
import { Panel } from "../ui/panel";
import { Empty, Loaded } from "../ui/states";
import { type Column, Pager, Table } from "../ui/table";
import { ImportPanel } from "./import-panel";
import { collectionPath } from "./paths";

const COLUMNS: Column<Collection>[] = [
  {
    header: "Collection",
    cell: ({ name }) => (
      <Link href={collectionPath(name)}>
        <strong>{name}</strong>
      </Link>
    ),
  },
  { header: "Formats", kind: "prose", cell: ({ formats }) => formats.join(", ") },
  { header: "Games", kind: "number", cell: ({ games }) => count(games) },
  { header: "Unfinished", kind: "number", cell: ({ unfinished }) => count(unfinished) },
  { header: "Utterances", kind: "number", cell: ({ utterances }) => count(utterances) },
  { header: "Votes", kind: "number", cell: ({ votes }) => count(votes) },
  { header: "Begun", kind: "number", cell: ({ createdAt }) => <span className="muted">{dateTime(createdAt)}</span> },
];

export function ImportsPage(): ReactNode {
  const url = useUrlState();
  const collections = useApi("GET /api/imports", { query: { page: url.whole("page") } }, { keep: true });
  return (
    <>
      <PageHead title="Imports">Games that other programs recorded, to browse, measure, label and annotate.</PageHead>
      <ImportPanel />
      <Panel flush title="Collections">
        <Loaded query={collections}>
          {(page) => (
            <>
              {page.total === 0 ? (
                <Empty title="Nothing has been imported" />
              ) : (
                <Table label="Collections" columns={COLUMNS} rows={page.items} rowKey={({ name }) => name} />
              )}
              <Pager of={page} onPage={(page) => url.set({ page })} />
            </>
          )}
        </Loaded>
      </Panel>
    </>
  );
}
