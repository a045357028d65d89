"use client";

import type { TournamentGame } from "@ceteris/lab/tournaments";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { allPages, call } from "../api/client";
import { MISSING } from "../format/numbers";
import { label } from "../format/words";
import { scoreCells, scoreColumns } from "../games/score-columns";
import { useUrlState } from "../navigation/url-state";
import type { CsvRow } from "../saving/csv";
import { SaveCsv } from "../saving/save-button";
import { Panel } from "../ui/panel";
import { Loaded } from "../ui/states";
import { type Column, Pager, Table } from "../ui/table";
import { StatusTag } from "../ui/tags";
import { skinOf } from "../viewer/skins/skins";
import { gamesPath } from "./paths";
import { useTournament } from "./tournament-frame";
import { lineUpLabel } from "./words";

export function TournamentGamesPage(): ReactNode {
  const { name, wins, progress, settings } = useTournament();
  const url = useUrlState();
  const query = { page: url.whole("page"), pageSize: 50 };
  const games = useQuery({
    // It is read again whenever a game ends.
    queryKey: ["tournament games", name, query, progress.gamesPlanned, progress.gamesDone, progress.failed],
    queryFn: () => call("GET /api/tournaments/{name}/games", { name, query }),
    placeholderData: keepPreviousData,
  });
  const winner: Column<TournamentGame> = {
    header: "Winner",
    cell: ({ winners }) => (winners ? label(winners.join(", ") || "nobody") : MISSING),
  };
  const columns: Column<TournamentGame>[] = [
    {
      header: "Game",
      cell: ({ game }) => (
        <Link href={`${gamesPath(name)}/${game}`} prefetch={false}>
          Game {game}
        </Link>
      ),
    },
    { header: "Deal", kind: "number", cell: ({ deal }) => deal },
    { header: "Line-up", kind: "prose", cell: ({ lineUp }) => lineUpLabel(lineUp) },
    {
      header: "Status",
      cell: ({ status, error }) => (
        <>
          <StatusTag status={status} />
          {error && <p className="hint words">{error}</p>}
        </>
      ),
    },
    ...(wins ? [winner] : scoreColumns(skinOf(settings.game))),
  ];
  async function rows(): Promise<CsvRow[]> {
    const all = await allPages((query) => call("GET /api/tournaments/{name}/games", { name, query }));
    return all.map(({ lineUp, winners, scores, ...game }) => ({
      ...game,
      ...lineUp,
      winners: winners?.join(" "),
      ...scoreCells(scores),
    }));
  }
  return (
    <Panel
      flush
      title="Games"
      hint="The games of one deal have the same cards and the same lots."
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
  );
}
