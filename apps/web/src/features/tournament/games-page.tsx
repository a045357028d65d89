"use client";

import type { TournamentGame } from "@ceteris/features/tournament";
import type { ReactNode } from "react";
import { call } from "../../api";
import { paths } from "../../navigation/paths";
import { GAME_STATUS, gameColumn, scoreCells, scoreColumns, WINNER } from "../../runs";
import type { CsvRow } from "../../saving/csv";
import { type Column, PagedList } from "../../ui";
import { skinOf } from "../../viewer";
import { useTournament } from "./tournament-frame";
import { lineUpLabel } from "./words";

function csvRow({ lineUp, winners, scores, ...game }: TournamentGame): CsvRow {
  return { ...game, ...lineUp, winners: winners?.join(" "), ...scoreCells(scores) };
}

export function TournamentGamesPage(): ReactNode {
  const { name, wins, progress, settings } = useTournament();
  const columns: Column<TournamentGame>[] = [
    gameColumn("game", (game) => `${paths.tournamentGames(name)}/${game}`),
    { header: "Deal", kind: "number", cell: ({ deal }) => deal },
    { header: "Line-up", kind: "prose", cell: ({ lineUp }) => lineUpLabel(lineUp) },
    GAME_STATUS,
    ...(wins ? [WINNER] : scoreColumns(skinOf(settings.game))),
  ];
  return (
    <PagedList
      label="Games"
      hint="The games of one deal have the same cards and the same lots."
      read={(query) => call("GET /api/tournaments/{name}/games", { name, query })}
      pageSize={50}
      version={[progress.gamesPlanned, progress.gamesDone, progress.failed]}
      columns={columns}
      csvRow={csvRow}
    />
  );
}
