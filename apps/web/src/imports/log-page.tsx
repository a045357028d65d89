"use client";

import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { useApi } from "../api/queries";
import { PlayedBy } from "../tournaments/played-by";
import { Loaded, Notice } from "../ui/states";
import { Tag } from "../ui/tags";
import { skinOf } from "../viewer/skins/skins";
import { Viewer } from "../viewer/viewer";
import { useCollection } from "./collection-frame";
import { NoReplay } from "./no-replay";

export function LogPage(): ReactNode {
  const { game } = useParams<{ game: string }>();
  const query = useApi("GET /api/imports/{name}/games/{game}", { name: useCollection().name, game });
  return (
    <Loaded query={query}>
      {({ game, file, winner, notes, playedBy, rules, transcript }) => (
        <>
          <div>
            <div className="row">
              <h2>Game {game}</h2>
              {!winner && <Tag tone="warn">Unfinished</Tag>}
              <span className="muted words">
                {file}
                {winner && ` · winner: ${winner}`}
              </span>
            </div>
            <PlayedBy seats={transcript.seats} by={playedBy} />
          </div>
          <NoReplay />
          {notes.map((note) => (
            <Notice key={note} tone="warn">
              {note}
            </Notice>
          ))}
          <Viewer transcript={transcript} skin={skinOf(rules)} />
        </>
      )}
    </Loaded>
  );
}
