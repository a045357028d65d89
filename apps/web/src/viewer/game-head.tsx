import type { Seat, SeatInfo } from "@ceteris/engine";
import type { ReactNode } from "react";
import { useUrlState } from "../navigation/url-state";
import { Notice } from "../ui";

interface Props {
  game: number;
  tag: ReactNode;
  facts: readonly (string | false | null | undefined)[];
  /** Who was behind each seat. */
  players?: { seats: readonly SeatInfo[]; by: Record<Seat, string> };
  error?: string | null;
  /** Its buttons. */
  children?: ReactNode;
}

function playedBy({ seats, by }: NonNullable<Props["players"]>): string {
  const parts = [...new Set(Object.values(by))].map((who) => {
    const own = seats.filter(({ seat }) => by[seat] === who).map(({ seat, name }) => name ?? seat);
    return `${who}: ${own.length === seats.length ? "every seat" : own.join(", ")}`;
  });
  return parts.join(" · ");
}

/** What stands above one game, whether of a study, a tournament or a collection. */
export function GameHead({ game, tag, facts, players, error, children }: Props): ReactNode {
  // An entrant plays a whole side, so its seats would tell a seat's view who is on which.
  const observer = useUrlState().text("seat");
  const played = players && !observer && playedBy(players);
  return (
    <>
      <div className="row spread">
        <div>
          <div className="row">
            <h2>Game {game}</h2>
            {tag}
            <span className="muted words">{facts.filter(Boolean).join(" · ")}</span>
          </div>
          {played && <p className="hint words">Played by {played}</p>}
        </div>
        <div className="row optional">{children}</div>
      </div>
      {error && <Notice tone="bad">{error}</Notice>}
    </>
  );
}
