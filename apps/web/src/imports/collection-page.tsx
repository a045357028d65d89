"use client";

import type { LogSummary } from "@ceteris/lab/imports";
import Link from "next/link";
import type { ReactNode } from "react";
import { allPages, call } from "../api/client";
import { useApi } from "../api/queries";
import { count } from "../format/numbers";
import { label } from "../format/words";
import { useUrlState } from "../navigation/url-state";
import type { CsvRow } from "../saving/csv";
import { SaveCsv } from "../saving/save-button";
import { Panel } from "../ui/panel";
import { Loaded } from "../ui/states";
import { type Column, Pager, Table } from "../ui/table";
import { Tag } from "../ui/tags";
import { useCollection } from "./collection-frame";
import { NoReplay } from "./no-replay";
import { logPath } from "./paths";

export function CollectionPage(): ReactNode {
  const { name } = useCollection();
  const url = useUrlState();
  const games = useApi("GET /api/imports/{name}/games", { name, query: { page: url.whole("page"), pageSize: 50 } });
  const columns: Column<LogSummary>[] = [
    {
      header: "Game",
      cell: ({ game }) => (
        <Link href={logPath(name, game)} prefetch={false}>
          Game {game}
        </Link>
      ),
    },
    { header: "File", cell: ({ file }) => file },
    { header: "Winner", cell: ({ winner }) => (winner ? label(winner) : <Tag tone="warn">Unfinished</Tag>) },
    { header: "Players", kind: "number", cell: ({ players }) => count(players) },
    { header: "Utterances", kind: "number", cell: ({ utterances }) => count(utterances) },
    { header: "Votes", kind: "number", cell: ({ votes }) => count(votes) },
    { header: "Notes", kind: "prose", cell: ({ notes }) => <span className="hint">{notes.join(" ")}</span> },
  ];
  async function rows(): Promise<CsvRow[]> {
    const all = await allPages((query) => call("GET /api/imports/{name}/games", { name, query }));
    return all.map((game) => ({ ...game, notes: game.notes.join(" ") }));
  }
  return (
    <>
      <NoReplay />
      <Panel
        flush
        title="Games"
        hint="Only public utterances and binding public votes are counted."
        actions={<SaveCsv subject="games" rows={rows} />}
      >
        <Loaded query={games}>
          {(page) => (
            <>
              <Table label="Games" columns={columns} rows={page.items} rowKey={({ game }) => game} />
              <Pager of={page} onPage={(page) => url.set({ page })} />
            </>
          )}
        </Loaded>
      </Panel>
    </>
  );
}
