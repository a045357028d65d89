"use client";

import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { call } from "../api/client";
import { useApi } from "../api/queries";
import { TraceButton } from "../traces/trace-button";
import { Loaded, Notice } from "../ui/states";
import { StatusTag } from "../ui/tags";
import { skinOf } from "../viewer/skins/skins";
import { Viewer } from "../viewer/viewer";
import { PlayedBy } from "./played-by";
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
          <div className="row spread">
            <div>
              <div className="row">
                <h2>Game {game}</h2>
                {status !== "done" && <StatusTag status={status} />}
                <span className="muted">
                  deal {deal}
                  {wins && winners && ` · winner: ${winners.join(", ") || "nobody"}`}
                </span>
              </div>
              <PlayedBy seats={transcript.seats} by={playedBy} />
            </div>
            {skin.trustMeasure && status === "done" && <TraceButton run={id} game={game} />}
          </div>
          {error && <Notice tone="bad">{error}</Notice>}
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
