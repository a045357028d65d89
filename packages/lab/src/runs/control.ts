import { hash } from "node:crypto";
import { InputError } from "@ceteris/models";
import {
  createRun,
  findRun,
  haltRun,
  type Look,
  type Run,
  type RunOf,
  type RunPlan,
  recordLook,
  reopenRun,
  tallyRun,
} from "@ceteris/store/tables";
import { checkAmendment, checkStudy, type PlaySpec, type StudySpec } from "@ceteris/study";
import type { Context } from "../context";
import { runById } from "./lookup";
import { checkReady, checkResumable, usesSimulation, versionsOf } from "./readiness";

export type Amendment = Partial<Pick<StudySpec, "games" | "budgetUsd" | "concurrency">>;

export async function noteLook({ database }: Context, run: Run, cause: Look["cause"]): Promise<void> {
  const { replaysDone } = await tallyRun(database, run.id);
  await recordLook(database, run.id, {
    at: new Date().toISOString(),
    cause,
    games: run.spec.games,
    replays: replaysDone,
  });
}

/** Sets a known run going under `spec`, unless it is done and nothing is left to do. */
export async function reopen(context: Context, run: Run, spec: Run["spec"]): Promise<Run> {
  const { database } = context;
  const extended = spec.games > run.spec.games;
  if (run.status === "done" && !extended) {
    const { gamesFailed, replaysFailed, tasksFailed } = await tallyRun(database, run.id);
    if (gamesFailed + replaysFailed + tasksFailed === 0) return run;
  }
  checkResumable(run);
  await checkReady(context, spec);
  if (run.status === "done" && extended) await noteLook(context, run, "extended");
  await reopenRun(database, run.id, spec);
  return runById(database, run.id);
}

/** The run of this name, made first if there is none. */
export async function ensureRun(context: Context, name: string, plan: RunPlan, status: Run["status"]): Promise<Run> {
  const known = await findRun(context.database, { name });
  if (known) return known;
  await checkReady(context, plan.spec);
  await createRun(context.database, {
    ...plan,
    name,
    status,
    simulated: usesSimulation(plan.spec),
    versions: versionsOf(plan.spec),
  });
  return (await findRun(context.database, { name })) as Run;
}

/** A name for a run that has none of its own. The colon keeps it apart from any study's. */
export function nameFrom(kind: Run["kind"], identity: unknown): string {
  return `${kind}:${hash("sha256", JSON.stringify(identity)).slice(0, 16)}`;
}

/** Starts a study, or resumes or extends the one of that name. */
export async function launchStudy(context: Context, spec: StudySpec): Promise<Run> {
  const run = (await ensureRun(context, spec.name, { kind: "study", spec }, "running")) as RunOf<"study">;
  checkAmendment(run.spec, spec);
  return reopen(context, run, spec);
}

/** Starts plain games. The same settings resume them. */
export async function launchPlay(context: Context, spec: PlaySpec): Promise<Run> {
  const name = nameFrom("play", [{ ...spec, budgetUsd: null, concurrency: null }, versionsOf(spec)]);
  return reopen(context, await ensureRun(context, name, { kind: "play", spec }, "running"), spec);
}

export async function resumeRun(context: Context, run: Run, amendment: Amendment): Promise<Run> {
  if (run.kind === "study") return launchStudy(context, checkStudy({ ...run.spec, ...amendment }));
  if (amendment.games !== undefined) throw new InputError("games: only a study can be extended.");
  return reopen(context, run, { ...run.spec, ...amendment });
}

export function pauseRun({ database }: Context, run: Run, reason: string): Promise<void> {
  return haltRun(database, run.id, ["running"], "paused", reason);
}

/** A cancelled study shows what it has, so that counts as a look should it be resumed. */
export async function cancelRun(context: Context, run: Run): Promise<void> {
  if (run.status === "done" || run.status === "cancelled") return;
  await noteLook(context, run, "cancelled");
  await haltRun(context.database, run.id, ["running", "paused"], "cancelled", null);
}
