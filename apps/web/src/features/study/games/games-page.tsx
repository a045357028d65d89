"use client";

import type { GameSummary } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { call } from "../../../api";
import { count, label, shortened } from "../../../format";
import { paths } from "../../../navigation/paths";
import {
  GAME_STATUS,
  gameColumn,
  scoreCells,
  scoreColumns,
  useNouns,
  useStudy,
  WINNER,
  whileRunning,
} from "../../../runs";
import type { CsvRow } from "../../../saving/csv";
import { type Column, Empty, Link, PagedList } from "../../../ui";
import { roundNameOf, skinOf } from "../../../viewer";

const ITEM_COLUMNS: Column<GameSummary>[] = [
  {
    header: "Original wording",
    kind: "prose",
    cell: ({ item }) => <span className="words">{shortened(item?.words ?? "", 160)}</span>,
  },
  { header: "Cluster", kind: "number", cell: ({ item }) => item?.cluster },
];

const CLUSTER_COLUMN: Column<GameSummary> = {
  header: "Cluster",
  kind: "number",
  cell: ({ game, copyOf }) => copyOf ?? game,
};

function itemRow({ game, item, status, error, units, replays }: GameSummary): CsvRow {
  return { item: game, ...item, status, error, units, replays };
}

function gameRow({ scores, item: _, ...game }: GameSummary): CsvRow {
  return { ...game, winners: game.winners?.join(" "), ...scoreCells(scores) };
}

export function GamesPage(): ReactNode {
  const study = useStudy();
  const name = study.study;
  const skin = skinOf(study.spec.game);
  const round = roundNameOf(skin);
  const { scene } = study.spec;
  const nouns = useNouns();
  const rounds: Column<GameSummary> = {
    header: label(`${round}s`),
    kind: "number",
    cell: ({ rounds }) => count(rounds),
  };
  const columns: Column<GameSummary>[] = [
    gameColumn(nouns.game, (game) => paths.game(name, game)),
    ...(study.counts.clusters === undefined ? [] : [CLUSTER_COLUMN]),
    GAME_STATUS,
    ...(scene ? ITEM_COLUMNS : skin.scored ? scoreColumns(skin) : [WINNER, rounds]),
    { header: scene ? "Treated turns" : "Units", kind: "number", cell: ({ units }) => count(units) },
    {
      header: "Replays",
      kind: "number",
      cell: ({ game, replays }) => (
        <Link
          href={paths.game(name, game, { view: scene ? null : "checkpoints" })}
          aria-label={`${replays} replays of ${nouns.game} ${game}`}
        >
          {count(replays)}
        </Link>
      ),
    },
  ];
  return (
    <PagedList
      label={label(`${nouns.game}s`)}
      title={scene ? "Items" : "Baseline games"}
      hint={
        scene
          ? "The items of one cluster are not independent, so they count as one piece of evidence."
          : `Each is played once with no rewriting. Replays branch from each speaker's first turn in a ${round}'s talk.`
      }
      read={(query) => call("GET /api/studies/{name}/games", { name, query })}
      pageSize={50}
      refresh={whileRunning(study).refresh}
      columns={columns}
      csvRow={scene ? itemRow : gameRow}
      empty={<Empty title={`No ${nouns.game} has begun`} />}
    />
  );
}
