"use client";

import type { Collection } from "@ceteris/features/import";
import type { ReactNode } from "react";
import { call } from "../../api";
import { count } from "../../format";
import { paths } from "../../navigation/paths";
import { nameColumn, STARTED } from "../../runs";
import { type Column, Empty, PagedList, PageHead } from "../../ui";
import { ImportPanel } from "./import-panel";

const COLUMNS: Column<Collection>[] = [
  nameColumn("Collection", paths.collection),
  { header: "Formats", kind: "prose", cell: ({ formats }) => formats.join(", ") },
  { header: "Games", kind: "number", cell: ({ games }) => count(games) },
  { header: "Unfinished", kind: "number", cell: ({ unfinished }) => count(unfinished) },
  { header: "Utterances", kind: "number", cell: ({ utterances }) => count(utterances) },
  { header: "Votes", kind: "number", cell: ({ votes }) => count(votes) },
  STARTED,
];

export function ImportsPage(): ReactNode {
  return (
    <>
      <PageHead title="Imports">Games that other programs recorded, to browse, measure, label and annotate.</PageHead>
      <ImportPanel />
      <PagedList
        label="Collections"
        read={(query) => call("GET /api/imports", { query })}
        columns={COLUMNS}
        empty={<Empty title="Nothing has been imported" />}
      />
    </>
  );
}
