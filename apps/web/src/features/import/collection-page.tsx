"use client";

import type { LogSummary } from "@ceteris/features/import";
import type { ReactNode } from "react";
import { call } from "../../api";
import { count, label } from "../../format";
import { paths } from "../../navigation/paths";
import { gameColumn } from "../../runs";
import { type Column, PagedList, Tag } from "../../ui";
import { useCollection } from "./collection-frame";
import { NoReplay } from "./no-replay";

export function CollectionPage(): ReactNode {
  const { name } = useCollection();
  const columns: Column<LogSummary>[] = [
    gameColumn("game", (game) => paths.importedGame(name, game)),
    { header: "File", cell: ({ file }) => file },
    { header: "Winner", cell: ({ winner }) => (winner ? label(winner) : <Tag tone="warn">Unfinished</Tag>) },
    { header: "Players", kind: "number", cell: ({ players }) => count(players) },
    { header: "Utterances", kind: "number", cell: ({ utterances }) => count(utterances) },
    { header: "Votes", kind: "number", cell: ({ votes }) => count(votes) },
    { header: "Notes", kind: "prose", cell: ({ notes }) => <span className="hint">{notes.join(" ")}</span> },
  ];
  return (
    <>
      <NoReplay />
      <PagedList
        label="Games"
        hint="Only public utterances and binding public votes are counted."
        read={(query) => call("GET /api/imports/{name}/games", { name, query })}
        pageSize={50}
        columns={columns}
        csvRow={(game) => ({ ...game, notes: game.notes.join(" ") })}
      />
    </>
  );
}
