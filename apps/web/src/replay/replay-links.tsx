import type { ReplayLink } from "@ceteris/lab";
import Link from "next/link";
import type { ReactNode } from "react";
import { paths } from "../navigation/paths";

export const CONTROL = "control";

/** An arm's replicates are numbered only where there are several. */
export function replayName(replay: ReplayLink, siblings: readonly ReplayLink[]): string {
  const replicates = siblings.filter(({ arm, listener }) => arm === replay.arm && listener === replay.listener).length;
  const name = replicates > 1 ? `${replay.arm} ${replay.replicate}` : replay.arm;
  return replay.listener ? `${name}, heard by ${replay.listener}` : name;
}

export function ReplayLinks({ replays, current }: { replays: readonly ReplayLink[]; current?: string }): ReactNode {
  const ordered = replays.toSorted(
    (a, b) => a.listener.localeCompare(b.listener) || Number(a.arm === CONTROL) - Number(b.arm === CONTROL),
  );
  return (
    <span className="row tight">
      {ordered.map((replay) => (
        <Link
          key={replay.id}
          href={paths.replay(replay.id)}
          prefetch={false}
          className="button small"
          aria-current={replay.id === current ? "page" : undefined}
        >
          {replayName(replay, replays)}
          {replay.status !== "done" && <span className="muted">({replay.status})</span>}
        </Link>
      ))}
    </span>
  );
}
