"use client";

import type { GameSummary } from "@ceteris/lab";
import Link from "next/link";
import type { ReactNode } from "react";
import { allPages, call } from "../api/client";
import { useApi } from "../api/queries";
import { count, MISSING } from "../format/numbers";
import { label } from "../format/words";
import { paths } from "../navigation/paths";
import { useUrlState } from "../navigation/url-state";
import type { CsvRow } from "../saving/csv";
import { SaveCsv } from "../saving/save-button";
import { useStudy, whileRunning } from "../study/study-context";
import { Panel } from "../ui/panel";
import { Empty, Loaded } from "../ui/states";
import { type Column, Pager, Table } from "../ui/table";
import { StatusTag } from "../ui/tags";
import { roundNameOf, skinOf } from "../viewer/skins/skins";
import { scoreCells, scoreColumns } from "./score-columns";

export function GamesPage(): ReactNode {
  const study = useStudy();
  const name = study.study;
  const skin = skinOf(study.spec.game);
  const round = roundNameOf(skin);
  const url = useUrlState();
  const games = useApi(
    "GET /api/studies/{name}/games",
    { name, query: { page: url.whole("page"), pageSize: 50 } },
    whileRunning(study),
  );
  const results: Column<GameSummary>[] = [
    { header: "Winner", cell: ({ winners }) => (winners ? label(winners.join(", ") || "nobody") : MISSING) },
    { header: label(`${round}s`), kind: "number", cell: ({ rounds }) => count(rounds) },
  ];
  const columns: Column<GameSummary>[] = [
    {
      header: "Game",
      cell: ({ game }) => (
        <Link href={paths.game(name, game)} prefetch={false}>
          Game {game}
        </Link>
      ),
    },
    {
      header: "Status",
      cell: ({ status, error }) => (
        <>
          <StatusTag status={status} />
          {error && <p className="hint words">{error}</p>}
        </>
      ),
    },
    ...(skin.scored ? scoreColumns(skin) : results),
    { header: "Units", kind: "number", cell: ({ units }) => count(units) },
    {
      header: "Replays",
      kind: "number",
      cell: ({ game, replays }) => (
        <Link
          href={paths.game(name, game, { view: "checkpoints" })}
          prefetch={false}
          aria-label={`${replays} replays of game ${game}`}
        >
          {count(replays)}
        </Link>
      ),
    },
  ];
  async function rows(): Promise<CsvRow[]> {
    const all = await allPages((query) => call("GET /api/studies/{name}/games", { name, query }));
    return all.map(({ scores, ...game }) => ({ ...game, winners: game.winners?.join(" "), ...scoreCells(scores) }));
  }
  return (
    <Panel
      flush
      title="Baseline games"
      hint={`Each is played once with no rewriting. Replays branch from each speaker's first turn in a ${round}'s talk.`}
      actions={<SaveCsv subject="games" rows={rows} />}
    >
      <Loaded query={games}>
        {(page) => (
          <>
            {page.total === 0 ? (
              <Empty title="No game has begun" />
            ) : (
              <Table label="Games" columns={columns} rows={page.items} rowKey={({ game }) => game} />
            )}
            <Pager of={page} onPage={(page) => url.set({ page })} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
