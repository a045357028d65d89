import { collectGame } from "@ceteris/store/imports";
import type { TaskSpec } from "@ceteris/store/tables";
import { countsOf, type LogCounts, type LoggedGame } from "@ceteris/study/logs";
import type { Context } from "../context";
import { ensureRun } from "../runs/control";
import { runNameOf } from "./collections";

/** A collection makes no calls, so it has no models. */
const EMPTY: TaskSpec = { games: 0, models: {}, seed: 1, concurrency: 1, prices: {}, budgetUsd: null };

export interface ImportedGame extends LogCounts, Pick<LoggedGame, "file" | "format" | "notes"> {
  collection: string;
  /** Its number in the collection. */
  game: number;
  /** False if the collection had it already. */
  added: boolean;
}

/** Stores a game whole or not at all, by default in the collection named after its format. */
export async function importGame(
  context: Context,
  logged: LoggedGame,
  collection: string = logged.format,
): Promise<ImportedGame> {
  const { file, format, notes, transcript } = logged;
  const run = await ensureRun(context, runNameOf(collection), { kind: "import", spec: EMPTY }, "done");
  const { number, added } = await collectGame(context.database, run.id, logged);
  return { file, format, ...countsOf(transcript), collection, game: number, added, notes };
}
