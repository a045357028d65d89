import { transcriptSchema } from "@ceteris/engine";
import { gameSummarySchema } from "@ceteris/features/study";
import { gameOf, type Page, type Paging, pageOf, scoresOf, windowOf } from "@ceteris/runner";
import { type Database, type GameEntry, listGames, loadGame } from "@ceteris/store";
import { z } from "zod";
import type { Tournament } from "./launch";
import { type LineUp, lineUpSchema } from "./spec";
import { entrantAt, placeOf } from "./table";

export const tournamentGameSchema = z.object({
  ...gameSummarySchema.pick({ game: true, status: true, error: true, winners: true, scores: true }).shape,
  deal: z.number(),
  lineUp: lineUpSchema,
});
export type TournamentGame = z.output<typeof tournamentGameSchema>;

export const tournamentGameDetailSchema = tournamentGameSchema.extend({
  playedBy: z.record(z.string(), z.string()).describe("The entrant in each seat."),
  transcript: transcriptSchema,
});
export type TournamentGameDetail = z.output<typeof tournamentGameDetailSchema>;

async function summaryOf(database: Database, { spec }: Tournament, game: GameEntry): Promise<TournamentGame> {
  const { number, status, error, result } = game;
  const { deal, lineUp } = placeOf(spec, number);
  return {
    game: number,
    deal,
    lineUp: spec.lineUps[lineUp - 1] as LineUp,
    status,
    error: status === "done" ? null : error,
    winners: result?.winners ?? null,
    scores: await scoresOf(database, spec, game),
  };
}

export async function gamesOf(database: Database, run: Tournament, paging: Paging): Promise<Page<TournamentGame>> {
  const { skip, take } = windowOf(paging);
  const games = await listGames(database, run.id, skip + 1, take);
  return pageOf(await Promise.all(games.map((game) => summaryOf(database, run, game))), run.spec.games, paging);
}

export async function gameDetailOf(database: Database, run: Tournament, number: number): Promise<TournamentGameDetail> {
  const game = await gameOf(database, run, number);
  const transcript = await loadGame(database, game.gameId);
  const playedBy = transcript.seats.map((info) => [info.seat, entrantAt(run.spec, number, info).name]);
  return { ...(await summaryOf(database, run, game)), playedBy: Object.fromEntries(playedBy), transcript };
}
