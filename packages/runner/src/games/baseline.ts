import { playThrough } from "@ceteris/agents";
import { forkAt, type Match, type Transcript } from "@ceteris/engine";
import { agentFor, branchName, type PlannedUnit, type PlaySpec } from "@ceteris/experiment";
import type { Asker } from "@ceteris/models";
import {
  borrowGames,
  type Database,
  dealGames,
  findRun,
  finishGame,
  loadGame,
  type Run,
  saveRound,
  type UnitOwner,
  waitingGame,
} from "@ceteris/store";
import { kindOf } from "../features";
import type { GameSetup, RunSession } from "../run-kind";
/** What a run does with a round of its game, besides storing it. */
export interface RoundHooks {
  /** Takes the baseline as it stands after each step. */
  offer?(baseline: Match): void;
  /** The units to replay, once the round is played. */
  units(baseline: Transcript): Promise<PlannedUnit[]>;
  /** The round is stored only once this has resolved. */
  stop?(): Promise<void>;
}

/** Gives a run the games that it does not have yet. */
export async function ensureGames(database: Database, run: Run): Promise<void> {
  const { gameSetup, lender } = kindOf(run);
  const { games = 0 } = run.spec;
  if (!gameSetup) return;
  const name = lender?.(run.spec);
  if (!name) return dealGames(database, run.id, games, (number) => gameSetup(run.spec, number).deal);
  const source = await findRun(database, { name });
  if (source) await borrowGames(database, run.id, source.id, games);
}

/** One of a run's games as far as it has been played. Its calls go first at the limiter, because replays wait on them. */
export interface OpenGame extends GameSetup {
  owner: UnitOwner;
  stored: Transcript;
  asker: Asker;
}

/** Undefined if the game is done. */
export async function openGame(
  { context: { database, journals }, run, models }: RunSession<PlaySpec>,
  number: number,
  setup: GameSetup,
  conditions?: UnitOwner["conditions"],
): Promise<OpenGame | undefined> {
  const gameId = await waitingGame(database, run.id, number);
  if (!gameId) return undefined;
  const branch = branchName(number);
  const [journal, stored] = await Promise.all([journals.open(run.id, branch), loadGame(database, gameId)]);
  const asker = models.asker({ branch, journal, urgent: true });
  return { ...setup, owner: { runId: run.id, gameId, number, conditions }, stored, asker };
}

/** Plays a game to its end. Each round is stored as it ends, and its replays are queued. */
export async function playGame(
  { context: { database }, run, inTurn, enqueue }: RunSession<PlaySpec>,
  { deal, cast, owner, stored, asker }: OpenGame,
  hooksFor?: (round: number) => RoundHooks,
): Promise<void> {
  const agent = agentFor(run.spec, deal, asker, cast);
  let saving = Promise.resolve();

  async function playRound(start: Match): Promise<Match> {
    const { round } = deal.game.stage(start.state);
    const hooks = hooksFor?.(round);
    try {
      const match = await playThrough(start, round, agent, undefined, hooks?.offer);
      const units = (await hooks?.units(match.transcript)) ?? [];
      await saving;
      saving = Promise.resolve(hooks?.stop?.())
        .then(() => saveRound(database, owner, match.transcript, round, units))
        .then(enqueue);
      // The next round goes on meanwhile, and meets any fault at its end.
      saving.catch(() => {});
      return match;
    } catch (error) {
      await Promise.allSettled([hooks?.stop?.(), saving]);
      throw error;
    }
  }

  await inTurn(async () => {
    for (let match = forkAt(deal, stored, stored.steps.length); !match.transcript.result; )
      match = await playRound(match);
  });
  await saving;
  await finishGame(database, run.id, owner.number);
}
