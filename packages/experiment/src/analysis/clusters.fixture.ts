import type { Game, Transcript } from "@ceteris/engine";
import { firstOfEach } from "../design/sharing";
import { copyKeysOf } from "./clusters";

/** Each game's cluster, named by its first game. The games are in order, from number 1. */
export function clustersOfGames(game: Pick<Game, "scenarioOf">, transcripts: readonly Transcript[]): number[] {
  return firstOfEach(transcripts.map((transcript) => copyKeysOf(game, transcript, transcript.result !== null)));
}
