import { createInference, exactInterval } from "@ceteris/stats";
import type { Finding } from "./method";

export type Label = Pick<Finding, "measure" | "of" | "scale">;

const infer = createInference({ weighting: "games" });

/** The mean over games of each game's mean. Nothing where no game has a value. */
export function meanFinding(label: Label, games: readonly (readonly number[])[]): Finding[] {
  const inferred = infer(games);
  return inferred ? [{ ...label, estimate: inferred.estimate, ci: inferred.ci, games: inferred.games }] : [];
}

/** The share of games in which something happened, with its exact interval. */
export function rateFinding(label: Omit<Label, "scale">, games: readonly boolean[]): Finding[] {
  if (games.length === 0) return [];
  const hits = games.filter(Boolean).length;
  const ci = exactInterval(hits, games.length);
  return [{ ...label, scale: "share", estimate: hits / games.length, ci, games: games.length }];
}
