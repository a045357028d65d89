import { gameOf, type PlaySpec } from "@ceteris/experiment";
import { type Database, type GameEntry, loadGame } from "@ceteris/store";
import { LRUCache } from "lru-cache";

type Scores = Record<string, Record<string, number>> | null;

/** Scores need a whole transcript, and a finished game's never change. */
const scored = new LRUCache<string, { scores: Scores }>({ max: 10_000 });

/** Null for a game that has winners, is unfinished, or got no valid scores. */
export async function scoresOf(
  database: Database,
  spec: PlaySpec,
  { gameId, status }: Pick<GameEntry, "gameId" | "status">,
): Promise<Scores> {
  const game = gameOf(spec);
  if (!game.scores || status !== "done") return null;
  const known = scored.get(gameId) ?? { scores: game.scores(await loadGame(database, gameId)) };
  scored.set(gameId, known);
  return known.scores;
}
