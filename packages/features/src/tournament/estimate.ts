import { copyNotes, type Estimate, estimateGames } from "@ceteris/experiment";
import { threaded } from "@ceteris/runner";
import { seededRandom } from "@ceteris/stats";
import type { TournamentSpec } from "./spec";
import { tableOf } from "./table";

/** Playing more than this would keep the form waiting. */
const MOST_LINE_UPS = 36;

/** From simulated games of every line-up, or of a random few when there are many. */
export async function estimateTournament(spec: TournamentSpec): Promise<Estimate> {
  const count = spec.lineUps.length;
  const drawn = seededRandom(spec.seed, "line-ups").shuffle(spec.lineUps.map((_, index) => index + 1));
  // Games of one deal are alike in length, so each sampled game has a deal of its own.
  const numberOf = (sample: number): number => (sample - 1) * count + (drawn[(sample - 1) % count] as number);
  const estimate = await estimateGames(
    spec,
    (sample) => tableOf(spec, numberOf(sample)),
    Math.min(count, MOST_LINE_UPS),
  );
  return { ...estimate, assumptions: [...estimate.assumptions, ...copyNotes(spec, spec.deals, "deal")] };
}

export const tournamentEstimate = threaded("tournament estimate", estimateTournament);
