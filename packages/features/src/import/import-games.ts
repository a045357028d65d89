import { type Context, ensureRun } from "@ceteris/runner";
import type { RunSpec } from "@ceteris/store";
import { z } from "zod";
import { runNameOf } from "./collections";
import { countsOf, type LoggedGame, logCountsSchema, loggedGameSchema } from "./logs/read-logs";
import { collectGame } from "./tables";

/** A collection makes no calls, so it has no models. */
const EMPTY: RunSpec = { games: 0, models: {}, seed: 1, concurrency: 1, prices: {}, budgetUsd: null };

export const importedGameSchema = logCountsSchema.extend({
  ...loggedGameSchema.pick({ file: true, format: true, notes: true }).shape,
  collection: z.string(),
  game: z.number().describe("Its number in the collection."),
  added: z.boolean().describe("False if the collection had it already."),
});
export type ImportedGame = z.output<typeof importedGameSchema>;

/** Stores a game whole or not at all, by default in the collection named after its format. */
export async function importGame(
  context: Context,
  logged: LoggedGame,
  collection: string = logged.format,
): Promise<ImportedGame> {
  const { file, format, notes, transcript } = logged;
  const run = await ensureRun(context, { kind: "import", name: runNameOf(collection), spec: EMPTY });
  const { number, added } = await collectGame(context.database, run.id, logged);
  return { file, format, ...countsOf(transcript), collection, game: number, added, notes };
}
