import { CALLS, PASSAGES } from "./journal-tables";
import { CHECKPOINTS, GAMES, REPLAY_TRANSCRIPTS, REWRITES, TRUST_SCORES, UTTERANCES, VOTES } from "./play-tables";
import { EFFECTS, REPLAYS, RUN_GAMES, RUNS, UNITS } from "./run-tables";
import type { BundledTable } from "./table";

/** Every table of the schema, each after those that it refers to. Passages are last, since calls say which belong. */
export const BUNDLED_TABLES: readonly BundledTable[] = [
  RUNS,
  GAMES,
  RUN_GAMES,
  CHECKPOINTS,
  UNITS,
  REPLAYS,
  REPLAY_TRANSCRIPTS,
  UTTERANCES,
  TRUST_SCORES,
  VOTES,
  REWRITES,
  EFFECTS,
  CALLS,
  PASSAGES,
];
