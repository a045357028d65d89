import { atMost, modelsIn } from "@ceteris/experiment";
import { quote } from "@ceteris/input";
import {
  type Context,
  checkName,
  ensureRun,
  nameFrom,
  noteLook,
  openGame,
  playGame,
  type RunKind,
  reopen,
  runOfKind,
  versionsOf,
} from "@ceteris/runner";
import type { Database, Run } from "@ceteris/store";
import { checkSameTournament, checkTournament, settingsOf } from "./check";
import { tournamentEstimate } from "./estimate";
import type { TournamentSpec } from "./spec";
import { tableOf } from "./table";

export type Tournament = Run<TournamentSpec>;

/** The colon keeps a tournament's name apart from any study's. */
const runNameOf = (name: string): string => `tournament:${name}`;

export const TOURNAMENT: RunKind<TournamentSpec> = {
  name: "tournament",
  noun: "tournament",
  page: ({ spec }) => `/tournaments/${spec.name}`,
  gameSetup: tableOf,
  readSpec: (stored) => checkTournament(settingsOf(stored)),
  renamed: (spec, name) => ({ ...spec, name }),
  modelsToTry: ({ models }) => modelsIn(models).map(({ model }) => model),
  perform: (session) => ({
    async baseline(number): Promise<void> {
      const game = await openGame(session, number, tableOf(session.run.spec, number));
      if (game) await playGame(session, game);
    },
  }),
  estimate: async (_, { spec }) => atMost(await tournamentEstimate.inThread([spec])),
  // Plain games that have ended say more than a guess that was made for Werewolf.
  forecast: ({ calls, spec }, { gamesDone }) =>
    gamesDone > 0 ? { callsLeft: (calls * (spec.games - gamesDone)) / gamesDone } : {},
};

export function tournamentNamed(database: Database, name: string): Promise<Tournament> {
  return runOfKind(database, { kind: TOURNAMENT.name, name: runNameOf(name) }, `tournament named ${quote(name)}`);
}

/** A name that the same settings give again, so that games with no name of their own still resume. */
export function nameFor(spec: TournamentSpec): string {
  const identity = [
    { ...settingsOf(spec), name: null, budgetUsd: null, concurrency: null },
    versionsOf({ kind: TOURNAMENT.name, spec }),
  ];
  return `${spec.game}-${nameFrom("tournament", identity).slice(-10)}`;
}

/** Starts a tournament, or resumes or extends the one of that name. */
export async function launchTournament(
  context: Context,
  given: TournamentSpec,
  { mustBeNew, liftsBudget }: { mustBeNew?: boolean; liftsBudget?: boolean } = {},
): Promise<Tournament> {
  const name = runNameOf(given.name);
  const known = await checkName<TournamentSpec>(context.database, name, mustBeNew);
  const spec = known && !liftsBudget ? { ...given, budgetUsd: given.budgetUsd ?? known.spec.budgetUsd } : given;
  const run = await ensureRun(context, { kind: TOURNAMENT.name, name, spec });
  checkSameTournament(run.spec, spec);
  const reopened = await reopen(context, run, spec);
  // Unlike a study's, its results show before the end, so growing counts as a look then too.
  if (run.status !== "done" && spec.games > run.spec.games) await noteLook(context, run, "extended");
  return reopened;
}
