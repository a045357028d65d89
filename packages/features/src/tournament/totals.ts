import { gameNamed } from "@ceteris/experiment";
import { mean } from "@ceteris/stats";
import { z } from "zod";
import type { TournamentSpec } from "./spec";
import type { PlayedGame } from "./standings";

/** Plain counts over finished games, whoever played them: each camp's wins, or else each score's mean over all seats. */
export const totalsSchema = z.object({
  games: z.number(),
  wins: z.record(z.string(), z.number()).optional(),
  scores: z.record(z.string(), z.number()).optional(),
  unscored: z.number().optional().describe("Games to which the judge gave no valid scores."),
});
export type Totals = z.output<typeof totalsSchema>;

export function totalsOf(spec: TournamentSpec, played: readonly PlayedGame[]): Totals {
  const game = gameNamed(spec.game);
  if (!game.scores) {
    const wonBy = (camp: string): number => played.filter(({ result }) => result.winners.includes(camp)).length;
    return { games: played.length, wins: Object.fromEntries(game.camps.map((camp) => [camp, wonBy(camp)])) };
  }
  const cards = played.flatMap(({ scores }) => Object.values(scores ?? {}));
  const meanOf = (measure: string): number => mean(cards.flatMap((card) => card[measure] ?? [])) as number;
  return {
    games: played.length,
    scores: Object.fromEntries(Object.keys(cards[0] ?? {}).map((measure) => [measure, meanOf(measure)])),
    unscored: played.filter(({ scores }) => !scores).length,
  };
}
