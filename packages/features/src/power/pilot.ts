import { lenderOf } from "@ceteris/experiment";
import { resultsOf, studyNamed } from "@ceteris/features/study";
import { InputError } from "@ceteris/input";
import { spendOf, threaded } from "@ceteris/runner";
import { type Database, tallyRun } from "@ceteris/store";
import { pilotOfStudy } from "./planner/pilot";
import { type PowerPlan, planFrom } from "./planner/plan";
import type { PlanRequest } from "./planner/request";

/** A study under way has paid for games that it has not finished, and a plan would show its hidden effects. */
export async function planFromStudy(database: Database, name: string, request: PlanRequest): Promise<PowerPlan> {
  const study = await studyNamed(database, name);
  if (study.status === "running" || study.status === "paused")
    throw new InputError(`The study "${study.name}" is ${study.status}. A pilot must be finished, or cancelled.`);
  const [{ rows, copies }, { gamesDone }] = await Promise.all([
    resultsOf(database, study),
    tallyRun(database, study.id),
  ]);
  const { ownUsd: costUsd } = spendOf(study);
  // A cancelled study lacks some replays, and one on another's baseline never paid for its games.
  const paidInFull = study.status === "done" && !lenderOf(study.spec) && gamesDone > 0;
  // What a plan calls a game is a cluster.
  const games = study.spec.scene || copies.clusters ? new Set(rows.map(({ game }) => game)).size : gamesDone;
  const costPerGame = costUsd !== null && paidInFull && games > 0 ? costUsd / games : null;
  const items = study.status === "done" ? study.spec.games : new Set(rows.map(({ number }) => number)).size;
  return planning.overRows(rows.length, [request, study.spec, rows, costPerGame, items]);
}

const planning = threaded("power plan", (request: PlanRequest, ...pilot: Parameters<typeof pilotOfStudy>) =>
  planFrom(pilotOfStudy(...pilot), request),
);
