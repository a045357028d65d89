import type { Game } from "@ceteris/engine";
import { clustersOf, copyKeysOf, firstOfEach, gameOf, type PlaySpec, type StudySpec } from "@ceteris/experiment";
import { LRUCache } from "lru-cache";
import type { Database } from "../database/open";
import { loadGame } from "./games";

interface Entry {
  gameId: string;
  ended: boolean;
}

/** Neither a game's opening nor an ended game ever changes, so each is read once. */
const known = new LRUCache<string, Promise<string[]>>({ max: 100_000 });
/** Bounds the transcripts that are in memory at once. */
const AT_ONCE = 50;

function keysOf(database: Database, game: Pick<Game, "scenarioOf">, { gameId, ended }: Entry): Promise<string[]> {
  if (!ended && !game.scenarioOf) return Promise.resolve([]);
  const name = `${gameId} ${ended}`;
  const cached = known.get(name);
  if (cached) return cached;
  const keys = loadGame(database, gameId).then((transcript) => copyKeysOf(game, transcript, ended));
  known.set(name, keys);
  keys.catch(() => known.delete(name));
  return keys;
}

/**
 * The cluster of each of a run's games or items, in order. That of games is worked out from their transcripts, so it
 * holds for a run of any age. A collection of imported games has no `spec` of play.
 */
export async function clustersOfRun(
  database: Database,
  { id, spec }: { id: string; spec?: PlaySpec & Pick<StudySpec, "factors"> },
): Promise<number[]> {
  if (spec?.scene) return clustersOf(spec.scene, spec.factors).slice(0, spec.games);
  const game = spec ? gameOf(spec) : {};
  const entries = await database.query<Entry>(
    `SELECT e.game_id AS "gameId", e.status = 'done' OR g.result IS NOT NULL AS ended
     FROM run_games e JOIN games g ON g.id = e.game_id WHERE e.run_id = $1 ORDER BY e.number`,
    [id],
  );
  const keys: string[][] = [];
  for (let at = 0; at < entries.length; at += AT_ONCE)
    keys.push(...(await Promise.all(entries.slice(at, at + AT_ONCE).map((entry) => keysOf(database, game, entry)))));
  return firstOfEach(keys);
}
