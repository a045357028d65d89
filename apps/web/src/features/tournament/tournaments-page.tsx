"use client";

import type { TournamentSummary } from "@ceteris/features/tournament";
import { Swords } from "lucide-react";
import type { ReactNode } from "react";
import { call } from "../../api";
import { count } from "../../format";
import { paths } from "../../navigation/paths";
import { COST, GameTitle, NewRunLink, nameColumn, refreshRuns, STARTED, STATUS } from "../../runs";
import { type Column, Command, Empty, PagedList, PageHead } from "../../ui";

const COLUMNS: Column<TournamentSummary>[] = [
  nameColumn("Tournament", paths.tournament),
  STATUS,
  { header: "Game", cell: ({ settings }) => <GameTitle game={settings.game} /> },
  { header: "Entrants", kind: "prose", cell: ({ settings }) => settings.entrants.map(({ name }) => name).join(", ") },
  {
    header: "Games",
    kind: "number",
    cell: ({ progress }) => `${count(progress.gamesDone)} of ${count(progress.gamesPlanned)}`,
  },
  COST,
  STARTED,
];

export function TournamentsPage(): ReactNode {
  return (
    <>
      <PageHead title="Tournaments" actions={<NewRunLink href={paths.newTournament} noun="tournament" />}>
        Models, styles and adapters, compared on the same deals.
      </PageHead>
      <PagedList
        label="Tournaments"
        title="All tournaments"
        read={(query) => call("GET /api/tournaments", { query })}
        refresh={refreshRuns}
        columns={COLUMNS}
        empty={
          <Empty icon={Swords} title="No tournament has been played">
            Start one here or with <Command words={["play", "werewolf"]} />. Simulated players are free.
          </Empty>
        }
      />
    </>
  );
}
