import type { Database } from "@ceteris/store";
import { findRun, type RunOf } from "@ceteris/store/tables";
import { quote } from "@ceteris/study";
import { checkSameTournament, settingsOf, type TournamentSpec } from "@ceteris/study/tournament";
import type { Services } from "../api/route";
import type { Context } from "../context";
import { NotFoundError } from "../errors";
import { ensureRun, nameFrom, noteLook, reopen } from "../runs/control";
import { type Following, follow } from "../runs/follow";
import { versionsOf } from "../runs/readiness";

export type Tournament = RunOf<"tournament">;

/** The colon keeps a tournament's name apart from any study's. */
const runNameOf = (name: string): string => `tournament:${name}`;

export async function tournamentNamed(database: Database, name: string): Promise<Tournament> {
  const run = await findRun(database, { name: runNameOf(name) });
  if (run?.kind !== "tournament") throw new NotFoundError(`There is no tournament named ${quote(name)}.`);
  return run;
}

/** A name that the same settings give again, so that games with no name of their own still resume. */
export function nameFor(spec: TournamentSpec): string {
  const identity = [{ ...settingsOf(spec), name: null, budgetUsd: null, concurrency: null }, versionsOf(spec)];
  return `${spec.game}-${nameFrom("tournament", identity).slice(-10)}`;
}

/** Starts a tournament, or resumes or extends the one of that name. */
export async function launchTournament(context: Context, spec: TournamentSpec): Promise<Tournament> {
  const run = (await ensureRun(context, runNameOf(spec.name), { kind: "tournament", spec }, "running")) as Tournament;
  checkSameTournament(run.spec, spec);
  const reopened = (await reopen(context, run, spec)) as Tournament;
  // Unlike a study's, its results show before the end, so growing counts as a look then too.
  if (run.status !== "done" && spec.games > run.spec.games) await noteLook(context, run, "extended");
  return reopened;
}

/** Launches it, and follows it until it ends or pauses. */
export async function playTournament(
  services: Services,
  spec: TournamentSpec,
  following: Following,
): Promise<Tournament> {
  return (await follow(services, await launchTournament(services, spec), following)) as Tournament;
}
