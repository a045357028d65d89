"use client";

import type { TournamentResult } from "@ceteris/lab/tournaments";
import { useSelectedLayoutSegment } from "next/navigation";
import { createContext, type ReactNode, use } from "react";
import { useApi } from "../api/queries";
import { counted } from "../format/numbers";
import { useGameTitle } from "../games/game-title";
import { SourceContext } from "../saving/source";
import { RunProgress } from "../study/run-progress";
import { PageHead } from "../ui/page-head";
import { Loaded } from "../ui/states";
import { Tabs } from "../ui/tabs";
import { SimulatedTag, StatusTag } from "../ui/tags";
import { gamesPath, tournamentPath } from "./paths";
import { TournamentActions } from "./tournament-actions";

const TournamentContext = createContext<TournamentResult | null>(null);

export function useTournament(): TournamentResult {
  const tournament = use(TournamentContext);
  if (!tournament) throw new Error("This view belongs under a tournament.");
  return tournament;
}

function Frame({ tournament, children }: { tournament: TournamentResult; children: ReactNode }): ReactNode {
  const { name, status, simulated, settings, lineUps } = tournament;
  const segment = useSelectedLayoutSegment();
  const summary = [
    useGameTitle(settings.game),
    `${counted(settings.entrants.length, "entrant")} by ${settings.by}`,
    `${counted(lineUps.length, "line-up")} on ${counted(settings.deals, "deal")}`,
    settings.judge && `judged by ${settings.judge}`,
  ];
  const tags = (
    <>
      <StatusTag status={status} />
      <SimulatedTag when={simulated} />
    </>
  );
  return (
    <TournamentContext value={tournament}>
      <SourceContext value={{ study: name, simulated }}>
        <PageHead
          trail={[["Tournaments", "/tournaments"]]}
          title={name}
          tags={tags}
          actions={<TournamentActions tournament={tournament} />}
        >
          {summary.filter(Boolean).join(" · ")}
        </PageHead>
        {status !== "done" && <RunProgress run={tournament} />}
        <Tabs
          label="Tournament"
          tabs={[
            { label: "Results", href: tournamentPath(name), current: segment === null },
            { label: "Games", href: gamesPath(name), current: segment === "games" },
          ]}
        />
        {children}
      </SourceContext>
    </TournamentContext>
  );
}

export function TournamentFrame({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const query = useApi(
    "GET /api/tournaments/{name}",
    { name },
    { refresh: ({ status }) => (status === "running" ? 1500 : status === "paused" && 5000) },
  );
  return <Loaded query={query}>{(tournament) => <Frame tournament={tournament}>{children}</Frame>}</Loaded>;
}
