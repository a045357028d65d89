import type { Game } from "@ceteris/engine";
import { GAMES } from "@ceteris/games";
import { type Locate, nowhere, quote, refuse, suggest } from "@ceteris/input";
import { getOrInsert } from "../collections";
import { recordedGame } from "../recorded/game";
import type { Recorded } from "../recorded/schema";
import { sceneGame } from "../scenes/game";
import type { Scene } from "../scenes/schema";
import type { PlaySpec } from "./spec";

/** All that says which game a run plays. */
export type GameSpec = Pick<PlaySpec, "game" | "scene" | "recorded" | "read">;

const sceneGames = { read: new WeakMap<Scene, Game>(), sampled: new WeakMap<Scene, Game>() };
const recordedGames = new WeakMap<Recorded, Game>();

export function gameNamed(name: string, locate: Locate = nowhere): Game {
  const names = GAMES.map((game) => game.name);
  return (
    GAMES[names.indexOf(name)] ?? refuse(locate, ["game"], `there is no game ${quote(name)}. ${suggest(name, names)}`)
  );
}

/** One of the games that ship with Ceteris, or one made from the run's own data. */
export function gameOf({ game, scene, recorded, read }: GameSpec, locate?: Locate): Game {
  if (recorded) return getOrInsert(recordedGames, recorded, () => recordedGame(game, recorded) as Game);
  if (!scene) return gameNamed(game, locate);
  const reads = read !== "sample";
  return getOrInsert(sceneGames[reads ? "read" : "sampled"], scene, () => sceneGame(scene, reads) as Game);
}
