import type { OutcomeInfo } from "@ceteris/engine";
import type { Interval } from "@ceteris/stats";
import { traitsOf } from "@ceteris/wording";
import type { OutcomeRow } from "../analysis/rows";
import { gameOf } from "../design/game-of";
import type { StudySpec } from "../design/spec";

/** The least and the most that an outcome can be. Of a plugin's points or counts, only what was seen is known. */
export function rangeOf(spec: StudySpec, { name, range, scale }: OutcomeInfo, rows: readonly OutcomeRow[]): Interval {
  if (range) return [...range];
  if (scale === "share") return [0, 1];
  if (scale === "count" && !spec.outcomes.some((own) => own.name === name))
    return [0, traitsOf({ game: gameOf(spec), options: spec.options }).seats.length - 1];
  const seen = rows.flatMap(({ outcomes }) => outcomes[name] ?? []).sort((a, b) => a - b);
  return [seen[0] ?? 0, seen.at(-1) ?? 0];
}
