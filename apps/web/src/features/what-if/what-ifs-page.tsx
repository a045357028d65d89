"use client";

import type { WhatIfSummary } from "@ceteris/features/what-if";
import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { call } from "../../api";
import { label } from "../../format";
import { paths } from "../../navigation/paths";
import { refreshRuns, STARTED, useNouns, useStudy } from "../../runs";
import { type Column, Empty, Link, PagedList, StatusTag } from "../../ui";

const COLUMNS: Column<WhatIfSummary>[] = [
  { header: "Original", kind: "prose", cell: ({ original }) => <span className="words muted">{original}</span> },
  { header: "Edited", kind: "prose", cell: ({ text }) => <span className="words">{text}</span> },
  { header: "Replays a side", kind: "number", cell: ({ replicates }) => replicates },
  { header: "Status", cell: ({ status }) => <StatusTag status={status} /> },
  STARTED,
];

export function WhatIfsPage(): ReactNode {
  const name = useStudy().study;
  const nouns = useNouns();
  const place: Column<WhatIfSummary> = {
    header: "Statement",
    cell: ({ id, game, statement }) => (
      <Link href={paths.whatIf(id)}>
        {label(nouns.game)} {game}, {statement}
      </Link>
    ),
  };
  const games = (
    <Link className="button" href={paths.games(name)}>
      See the {nouns.game}s
    </Link>
  );
  return (
    <PagedList
      label="What-ifs"
      hint="Each edits one utterance by hand, and replays from there beside controls. None enters the study's effects."
      read={(query) => call("GET /api/studies/{name}/what-ifs", { name, query })}
      refresh={refreshRuns}
      columns={[place, ...COLUMNS]}
      csvRow={(row) => ({ ...row })}
      empty={
        <Empty icon={Pencil} title="No what-ifs yet" action={games}>
          Open any {nouns.game}, and press the pencil beside any utterance.
        </Empty>
      }
    />
  );
}
