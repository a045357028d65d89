import { winInterval } from "@ceteris/features/tournament";
import { allowingForUnseen, createInference, mean } from "@ceteris/stats";
import type { Finding } from "./method";

export type Label = Pick<Finding, "measure" | "of" | "scale">;

const infer = createInference({ weighting: "games" });

/** The mean over games of each game's mean. Nothing where no game has a value. */
export function meanFinding(label: Label, games: readonly (readonly number[])[]): Finding[] {
  const inferred = infer(games);
  if (!inferred) return [];
  const ci = label.scale === "share" ? allowingForUnseen(inferred.ci, inferred.games) : inferred.ci;
  return [{ ...label, estimate: inferred.estimate, ci, games: inferred.games }];
}

/**
 * The same for values from 0 to 1, with an exact interval in which each game is one trial. It errs wide where games are
 * partly hits, but unlike the sign-flip interval it doesn't shrink to nothing when they all agree.
 */
export function shareFinding(label: Label, games: readonly (readonly number[])[]): Finding[] {
  const shares = games.flatMap((values) => mean(values) ?? []);
  if (shares.length === 0) return [];
  const hits = Number(shares.reduce((sum, share) => sum + share, 0).toFixed(9));
  return [{ ...label, estimate: hits / shares.length, ci: winInterval(shares), games: shares.length }];
}
