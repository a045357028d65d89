"use client";

import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { useApi } from "../../api";
import { Loaded, Notice, Tag } from "../../ui";
import { GameHead, skinOf, Viewer } from "../../viewer";
import { useCollection } from "./collection-frame";
import { NoReplay } from "./no-replay";

export function ImportedGamePage(): ReactNode {
  const { game } = useParams<{ game: string }>();
  const query = useApi("GET /api/imports/{name}/games/{game}", { name: useCollection().name, game });
  return (
    <Loaded query={query}>
      {({ game, file, winner, notes, playedBy, rules, transcript, knowledge }) => (
        <>
          <GameHead
            game={game}
            tag={!winner && <Tag tone="warn">Unfinished</Tag>}
            facts={[file, winner && `winner: ${winner}`]}
            players={{ seats: transcript.seats, by: playedBy }}
          />
          <NoReplay />
          {notes.map((note) => (
            <Notice key={note} tone="warn">
              {note}
            </Notice>
          ))}
          <Viewer
            transcript={{
              ...transcript,
              events: [...transcript.events, ...knowledge].sort((a, b) => a.position - b.position),
            }}
            skin={skinOf(rules)}
          />
        </>
      )}
    </Loaded>
  );
}
