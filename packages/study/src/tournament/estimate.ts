import { seededRandom } from "@ceteris/stats";
import { estimateGames } from "../estimate";
import type { Estimate } from "../meter";
import type { TournamentSpec } from "./spec";
import { tableOf } from "./table";

/** Playing more than this would keep the form waiting. */
const MOST_LINE_UPS = 36;

/** From simulated games of every line-up, or of a random few when there are many. */
export function estimateTournament(spec: TournamentSpec): Promise<Estimate> {
  const count = spec.lineUps.length;
  const drawn = seededRandom(spec.seed, "line-ups").shuffle(spec.lineUps.map((_, index) => index + 1));
  const numberOf = (sample: number): number => drawn[sample - 1] ?? sample;
  return estimateGames(spec, (sample) => tableOf(spec, numberOf(sample)), Math.min(count, MOST_LINE_UPS));
}
