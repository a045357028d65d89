"use client";

import type { TournamentResult } from "@ceteris/features/tournament";
import { createContext, type ReactNode, use } from "react";
import { useApi, withQuery } from "../../api";
import { counted } from "../../format";
import { paths } from "../../navigation/paths";
import { RunFrame, refreshRun, useGameTitle } from "../../runs";
import { Loaded } from "../../ui";
import { ExtendButton } from "./extend-button";

const TournamentContext = createContext<TournamentResult | null>(null);

export function useTournament(): TournamentResult {
  const tournament = use(TournamentContext);
  if (!tournament) throw new Error("This view belongs under a tournament.");
  return tournament;
}

function Frame({ tournament, children }: { tournament: TournamentResult; children: ReactNode }): ReactNode {
  const { name, simulated, settings, lineUps } = tournament;
  const summary = [
    useGameTitle(settings.game),
    `${counted(settings.entrants.length, "entrant")} by ${settings.by}`,
    `${counted(lineUps.length, "line-up")} on ${counted(settings.deals, "deal")}`,
    settings.judge && `judged by ${settings.judge}`,
  ];
  return (
    <TournamentContext value={tournament}>
      <RunFrame
        run={tournament}
        noun="tournament"
        concurrency={settings.concurrency}
        source={{ study: name, simulated }}
        trail={[["Tournaments", "/tournaments"]]}
        title={name}
        summary={summary.filter(Boolean).join(" · ")}
        actions={<ExtendButton tournament={tournament} />}
        clone={withQuery(paths.newTournament, { clone: name })}
        tabs={{ base: paths.tournament(name), first: "Results", further: { games: "Games" } }}
      >
        {children}
      </RunFrame>
    </TournamentContext>
  );
}

export function TournamentFrame({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const query = useApi("GET /api/tournaments/{name}", { name }, { refresh: refreshRun });
  return <Loaded query={query}>{(tournament) => <Frame tournament={tournament}>{children}</Frame>}</Loaded>;
}
