import { conditionsOf, listenerModelsOf, type StudySpec } from "@ceteris/experiment";
import { isSimulated, modelOf } from "@ceteris/models";
import { type Forecast, guessesFor } from "@ceteris/runner";
import type { Run, Tally } from "@ceteris/store";

function replaysIn({ spec }: Run<StudySpec>, tally: Tally): number {
  const { games, arms, replicates, controls, positiveControl } = spec;
  if (tally.gamesDone + tally.gamesFailed >= games) return tally.replays;
  const perUnit = conditionsOf(spec).length * (arms.length * replicates + controls + positiveControl);
  // The guess counts as two games, since the first to finish are the short ones.
  const perGame = (tally.replaysOfDoneGames + 2 * guessesFor(spec).unitsPerGame * perUnit) / (tally.gamesDone + 2);
  return Math.max(tally.replays, Math.round(tally.replaysOfDoneGames + (games - tally.gamesDone) * perGame));
}

/** Simulated talk is over in a moment, so where real models only listen, its calls say nothing of what is left. */
function onlyListenersTakeTime({ spec }: Run<StudySpec>): boolean {
  const { player } = spec.models;
  const listeners = listenerModelsOf(spec);
  const isFree = (name: string): boolean => isSimulated(modelOf(name, spec));
  return listeners !== undefined && isFree(player) && !listeners.every(isFree);
}

export function forecastOf(run: Run<StudySpec>, tally: Tally): Forecast {
  const replays = replaysIn(run, tally);
  return { replays, ...(onlyListenersTakeTime(run) && { fraction: tally.replaysDone / Math.max(1, replays) }) };
}
