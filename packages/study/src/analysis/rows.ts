/** One replay's outcomes. A unit's name need only be unique within its game and model. */
export interface OutcomeRow {
  game: string;
  unit: string;
  arm: string;
  replicate: number;
  model?: string;
  role?: string;
  camp?: string;
  day?: number;
  fallbacks?: number;
  /** Null or absent is missing. */
  outcomes: Record<string, number | null>;
}
