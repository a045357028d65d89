"use client";

import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { call, useApi } from "../../api";
import { Loaded, StatusTag } from "../../ui";
import { GameHead, skinOf, Viewer } from "../../viewer";
import { TraceButton } from "../trace";
import { useTournament } from "./tournament-frame";

export function TournamentGamePage(): ReactNode {
  const { id, name, settings, wins } = useTournament();
  const { game } = useParams<{ game: string }>();
  const query = useApi(
    "GET /api/tournaments/{name}/games/{game}",
    { name, game },
    { refresh: ({ status }) => status === "waiting" && 4000 },
  );
  const skin = skinOf(settings.game);
  return (
    <Loaded query={query}>
      {({ game, deal, status, error, winners, playedBy, transcript }) => (
        <>
          <GameHead
            game={game}
            tag={status !== "done" && <StatusTag status={status} />}
            facts={[`deal ${deal}`, wins && winners && `winner: ${winners.join(", ") || "nobody"}`]}
            players={{ seats: transcript.seats, by: playedBy }}
            error={error}
          >
            {skin.trustMeasure && status === "done" && <TraceButton run={id} game={game} />}
          </GameHead>
          <Viewer
            transcript={transcript}
            skin={skin}
            readCalls={(step) =>
              call("GET /api/tournaments/{name}/games/{game}/calls", { name, game, query: { step } })
            }
          />
        </>
      )}
    </Loaded>
  );
}
