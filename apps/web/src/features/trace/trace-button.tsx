import { Waypoints } from "lucide-react";
import type { ReactNode } from "react";
import { withQuery } from "../../api";
import { Link } from "../../ui";

/** `run` is the name or the id of the run that played the game. Opening the page calls no model. */
export function TraceButton({ run, game, replay }: { run: string; game: number; replay?: string }): ReactNode {
  return (
    <Link className="button" href={withQuery(`/traces/${encodeURIComponent(run)}/${game}`, { replay })}>
      <Waypoints /> Belief trace
    </Link>
  );
}
