import { checkpointOf, type StudySpec } from "@ceteris/experiment";
import { gameOf, type Page, type Paging, pageOf, scoresOf, windowOf } from "@ceteris/runner";
import {
  clustersOfRun,
  type Database,
  findUnits,
  type GameEntry,
  listGames,
  loadGame,
  type Run,
  type UnitWithReplays,
} from "@ceteris/store";
import type { GameDetail, GameSummary, UnitInfo } from "../replies";
import { wordsAt } from "./items";

export function unitInfoOf(unit: UnitWithReplays): UnitInfo {
  const { gameNumber, name, round, speaker, role, camp, fork, leftOut, replays } = unit;
  return { game: gameNumber, unit: name, round, speaker, role, camp, fork, leftOut, replays };
}

async function gameSummaryOf(
  database: Database,
  { spec }: Run<StudySpec>,
  game: GameEntry,
  clusters: readonly number[],
): Promise<GameSummary> {
  const { number, status, error, rounds, result, units, replays } = game;
  const cluster = clusters[number - 1] as number;
  const item = spec.scene && { cluster, words: wordsAt(await loadGame(database, game.gameId)) };
  return {
    game: number,
    status,
    error: status === "done" ? null : error,
    rounds: Math.max(0, rounds),
    winners: result?.winners ?? null,
    scores: await scoresOf(database, spec, game),
    units,
    replays,
    ...(!item && cluster !== number && { copyOf: cluster }),
    item,
  };
}

export async function gamesOf(database: Database, run: Run<StudySpec>, paging: Paging): Promise<Page<GameSummary>> {
  const { skip, take } = windowOf(paging);
  const games = await listGames(database, run.id, skip + 1, take);
  const clusters = await clustersOfRun(database, run);
  const summaries = await Promise.all(games.map((game) => gameSummaryOf(database, run, game, clusters)));
  return pageOf(summaries, run.spec.games, paging);
}

export async function gameDetailOf(database: Database, run: Run<StudySpec>, number: number): Promise<GameDetail> {
  const game = await gameOf(database, run, number);
  const units = await findUnits(database, { runId: run.id, gameNumber: number });
  const transcript = await loadGame(database, game.gameId);
  const checkpoints = [...new Set(units.map(({ round }) => round))].map((round) => ({
    round,
    position: checkpointOf(transcript, round),
    units: units.filter((unit) => unit.round === round).map(unitInfoOf),
  }));
  return {
    ...(await gameSummaryOf(database, run, game, await clustersOfRun(database, run))),
    study: run.name,
    simulated: run.simulated,
    fields: run.spec.scene?.items[number - 1],
    transcript,
    checkpoints,
  };
}
