import { type BundledTable, features } from "@ceteris/runner";
import { CALLS, PASSAGES } from "./journal-tables";
import { CHECKPOINTS, GAMES, REPLAY_TRANSCRIPTS, REWRITES, TRUST_SCORES, UTTERANCES, VOTES } from "./play-tables";
import { EFFECTS, ITEMS, REPLAYS, RUN_GAMES, RUNS, TASKS, UNITS } from "./run-tables";

export function featureTables(): BundledTable[] {
  return features().flatMap(({ bundled }) => bundled?.tables ?? []);
}

/**
 * Every table of the schema but those that belong to an installation or are rebuilt from the others.
 * Each comes after those that it refers to, and passages are last, since calls say which belong.
 */
export function bundledTables(): BundledTable[] {
  const played = [GAMES, RUN_GAMES, CHECKPOINTS, UNITS, REPLAYS, REPLAY_TRANSCRIPTS];
  const said = [UTTERANCES, TRUST_SCORES, VOTES, REWRITES];
  return [RUNS, ITEMS, ...played, ...said, EFFECTS, TASKS, ...featureTables(), CALLS, PASSAGES];
}
