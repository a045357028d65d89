import type { Deal } from "@ceteris/engine";
import type { Run, RunOf } from "@ceteris/store/tables";
import { type Cast, castOf, dealOf } from "@ceteris/study";
import { tableOf } from "@ceteris/study/tournament";

export type PlayingRun = RunOf<"study" | "play" | "tournament">;

export function playsGames(run: Run): run is PlayingRun {
  return run.kind === "study" || run.kind === "play" || run.kind === "tournament";
}

/** How one of a run's games is dealt, and who plays it. */
export function tableAt(run: PlayingRun, number: number): { deal: Deal; cast: Cast } {
  return run.kind === "tournament"
    ? tableOf(run.spec, number)
    : { deal: dealOf(run.spec, number), cast: castOf(run.spec) };
}
