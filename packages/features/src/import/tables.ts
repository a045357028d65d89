import { type Database, idWithin, insertRows, transcriptRows } from "@ceteris/store";
import { z } from "zod";
import {
  countsOf,
  fingerprintOf,
  type LoggedGame,
  logCountsSchema,
  loggedGameSchema,
  publicEvents,
} from "./logs/read-logs";

/** Where an imported game came from. It is stored in place of a played game's options. */
export const originSchema = z.object({
  ...loggedGameSchema.pick({ file: true, format: true, notes: true }).shape,
  playedBy: z.record(z.string(), z.string()),
  counts: logCountsSchema,
});
type Origin = z.output<typeof originSchema>;

export interface CollectedGame extends Origin {
  number: number;
  gameId: string;
  game: string;
}

/** Not the whole path, which an export would publish. Werewolf Arena's files all have one name, so theirs keep a folder. */
function labelOf({ file, format }: LoggedGame): string {
  const parts = file.split(/[\\/]/).filter((part) => part !== "" && part !== ".");
  return parts.slice(format === "werewolf-arena" ? -2 : -1).join("/") || file;
}

/** Adds a game to a collection, unless it is there. A game is stored once, however many collections hold it. */
export function collectGame(
  database: Database,
  runId: string,
  logged: LoggedGame,
): Promise<{ number: number; added: boolean }> {
  const { format, notes, playedBy, game, transcript } = logged;
  const seed = fingerprintOf(logged);
  const id = idWithin("import", seed);
  return database.transaction(async (query) => {
    // Imports into one collection take turns, so that each gets the next number.
    await query("SELECT FROM runs WHERE id = $1 FOR UPDATE", [runId]);
    const [known] = await query<{ number: number }>("SELECT number FROM run_games WHERE run_id = $1 AND game_id = $2", [
      runId,
      id,
    ]);
    if (known) return { number: known.number, added: false };

    const options: Origin = { file: labelOf(logged), format, notes, playedBy, counts: countsOf(transcript) };
    const rounds = transcript.steps.reduce((last, { round }) => Math.max(last, round), 0);
    const stored = await query("SELECT FROM games WHERE id = $1", [id]);
    if (stored.length === 0) {
      await insertRows(query, "games", [{ id, game, rules_version: 0, options, seed, rounds, ...transcript }]);
      // These tables have no audience, so private talk stays in the transcript alone.
      const tables = transcriptRows(id, { ...transcript, events: publicEvents(transcript) });
      for (const [table, rows] of Object.entries(tables)) await insertRows(query, table, rows);
    }
    const [entry] = await query<{ number: number }>(
      `WITH entry AS (INSERT INTO run_games (run_id, number, game_id, status)
         SELECT $1, count(*) + 1, $2, 'done' FROM run_games WHERE run_id = $1 RETURNING number)
       UPDATE runs SET spec = jsonb_set(spec::jsonb, '{games}', to_jsonb(number))::json FROM entry WHERE id = $1
       RETURNING number`,
      [runId, id],
    );
    return { number: entry?.number as number, added: true };
  });
}

export async function collectedGames(
  { query }: Database,
  runId: string,
  from: number,
  count: number,
): Promise<CollectedGame[]> {
  const rows = await query<Omit<CollectedGame, keyof Origin> & { options: Origin }>(
    `SELECT e.number, g.id AS "gameId", g.game, g.options FROM run_games e JOIN games g ON g.id = e.game_id
     WHERE e.run_id = $1 AND e.number >= $2 AND e.number < $2 + $3 ORDER BY e.number`,
    [runId, from, count],
  );
  return rows.map(({ options, ...game }) => ({ ...game, ...options }));
}

export const collectionTotalsSchema = z.object({
  formats: z.array(z.string()),
  unfinished: z.number(),
  utterances: z.number(),
  votes: z.number(),
});
export type CollectionTotals = z.output<typeof collectionTotalsSchema>;

export async function collectionTotals({ query }: Database, runId: string): Promise<CollectionTotals> {
  const [totals] = await query<CollectionTotals>(
    `SELECT coalesce(json_agg(DISTINCT g.options->>'format'), '[]') AS formats,
       count(*) FILTER (WHERE g.result IS NULL)::int AS unfinished,
       coalesce(sum((g.options->'counts'->>'utterances')::int), 0)::int AS utterances,
       coalesce(sum((g.options->'counts'->>'votes')::int), 0)::int AS votes
     FROM run_games e JOIN games g ON g.id = e.game_id WHERE e.run_id = $1`,
    [runId],
  );
  return totals as CollectionTotals;
}
