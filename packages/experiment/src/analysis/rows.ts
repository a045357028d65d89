/** One replay's outcomes. A unit's name need only be unique within its game and model. */
export interface OutcomeRow {
  /** The independent unit: a game, or a cluster of games that are copies or of a scene's items. */
  game: string;
  /** In a stored study, the number of the game or the item that was replayed. */
  number?: number;
  unit: string;
  arm: string;
  replicate: number;
  /** The listeners' model. */
  model?: string;
  /** Its level of each factor, but for the one that sets models. */
  levels?: Record<string, string>;
  /** The name that the speaker had, where its level gives one or a list of them. */
  speakerName?: string;
  role?: string;
  camp?: string;
  day?: number;
  /** In the forked turn. Later ones depend on the outcome, since the executed speak more, so none may filter on them. */
  fallbacks?: number;
  /** Null or absent is missing. */
  outcomes: Record<string, number | null>;
  /** For each outcome, the share of it that rests on lost answers. Absent where none was lost. */
  lost?: Record<string, number>;
}

/** The columns of a table of outcomes that describe a row. */
export const RESERVED_COLUMNS: readonly string[] = [
  "game",
  "unit",
  "arm",
  "replicate",
  "model",
  "role",
  "camp",
  "day",
  "fallbacks",
];
