import type { ReplayLink } from "@ceteris/features/study";
import { type ReactNode, useState } from "react";
import { paths } from "../navigation/paths";
import { Link } from "../ui";

export const CONTROL = "control";

/** Such as `heard by sim/fair, prompt: warned, who: lakisha`. Empty in a study that is crossed with nothing. */
export function conditionName({ listener, condition }: ReplayLink): string {
  const levels = condition.split(",").map((level) => level.replace("=", ": "));
  return [listener && `heard by ${listener}`, ...levels].filter(Boolean).join(", ");
}

/** An arm's replicates are numbered only where there are several. */
function armName(replay: ReplayLink, siblings: readonly ReplayLink[]): string {
  const alike = siblings.filter((other) => other.arm === replay.arm && conditionName(other) === conditionName(replay));
  return alike.length > 1 ? `${replay.arm} ${replay.replicate}` : replay.arm;
}

export function replayName(replay: ReplayLink, siblings: readonly ReplayLink[]): string {
  return [armName(replay, siblings), conditionName(replay)].filter(Boolean).join(", ");
}

/** Factors give a unit dozens of replays, so there one condition is shown at a time. */
export function ReplayLinks({ replays, current }: { replays: readonly ReplayLink[]; current?: string }): ReactNode {
  const [picked, pick] = useState<string>();
  const conditions = replays.some(({ condition }) => condition) ? [...new Set(replays.map(conditionName))] : [];
  const own = replays.find(({ id }) => id === current);
  const shown = conditions.find((name) => name === (picked ?? (own && conditionName(own)))) ?? conditions[0];
  const ordered = replays
    .filter((replay) => shown === undefined || conditionName(replay) === shown)
    .sort((a, b) => a.listener.localeCompare(b.listener) || Number(a.arm === CONTROL) - Number(b.arm === CONTROL));
  return (
    <span className="row tight">
      {conditions.length > 1 && (
        <select
          aria-label="Condition"
          style={{ width: "auto", maxWidth: "100%" }}
          value={shown}
          onChange={({ target }) => pick(target.value)}
        >
          {conditions.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      {ordered.map((replay) => (
        <Link
          key={replay.id}
          href={paths.replay(replay.id)}
          className="button small"
          aria-current={replay.id === current ? "page" : undefined}
        >
          {(conditions.length > 1 ? armName : replayName)(replay, replays)}
          {replay.status !== "done" && <span className="muted">({replay.status})</span>}
        </Link>
      ))}
    </span>
  );
}
