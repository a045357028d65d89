import { hash, randomUUID } from "node:crypto";
import { nowhere, quote, refuse } from "@ceteris/input";
import {
  createRun,
  type Database,
  findRun,
  type NewRun,
  type NewTask,
  type Run,
  type RunSpec,
  taskRows,
} from "@ceteris/store";
import type { Context } from "../context";
import { kindOf } from "../features";
import type { RunDraft } from "../run-kind";
import { reopen } from "./control";
import { ownName } from "./lookup";
import { checkReady, usesSimulation, versionsOf } from "./readiness";
import { modelsToTryOut } from "./tryout";
export interface Launch<Spec> extends RunDraft<Spec>, Pick<NewRun, "name" | "parentId" | "plan"> {
  id?: string;
}

/** A name for a run that has none of its own. The colon keeps it apart from any study's. */
export function nameFrom(kind: Run["kind"], identity: unknown): string {
  return `${kind}:${hash("sha256", JSON.stringify(identity)).slice(0, 16)}`;
}

/** The run of this name, made first if there is none. `rows` are its first jobs, which are stored with it or not at all. */
export async function ensureRun<Spec extends RunSpec>(
  context: Context,
  launch: Launch<Spec>,
  rows?: (id: string) => Record<string, object[]>,
): Promise<Run<Spec>> {
  const { database } = context;
  const { name, id = randomUUID() } = launch;
  const known = await findRun<Spec>(database, { name });
  if (known) return known;
  await checkReady(context, launch);
  // No worker takes it up until its models have been tried out, which `reopen` does.
  const status = !kindOf(launch).perform ? "done" : modelsToTryOut(launch).length > 0 ? "paused" : "running";
  const made = { ...launch, id, status, simulated: usesSimulation(launch), versions: versionsOf(launch) } as const;
  await createRun(database, made, rows?.(id));
  return (await findRun<Spec>(database, { name })) as Run<Spec>;
}

/** Starts a run of tasks. A known name resumes it with the tasks that it has, under this budget and concurrency. */
export async function launchTasks<Spec extends RunSpec>(
  context: Context,
  launch: Launch<Spec>,
  tasks: readonly NewTask[],
): Promise<Run<Spec>> {
  const known = await findRun<Spec>(context.database, { name: launch.name });
  const run = known ?? (await ensureRun(context, launch, (id) => taskRows(id, tasks)));
  // A new run has just been checked and set going, unless its models are still to be tried out.
  if (!known && run.status !== "paused") return run;
  const { budgetUsd, sharesBudget, concurrency } = launch.spec;
  return reopen(context, run, { ...run.spec, budgetUsd, sharesBudget, concurrency });
}

/**
 * Refuses a launch under the name of a cancelled run, which only a resume restarts. With `mustBeNew`, as from a form,
 * it refuses any name in use. Gives the run that has the name, if one does.
 */
export async function checkName<Spec>(database: Database, name: string, mustBeNew = false): Promise<Run<Spec> | null> {
  const known = await findRun(database, { name });
  if (!known) return null;
  const title = `a ${kindOf(known).noun} named ${quote(ownName(name))}`;
  if (mustBeNew)
    refuse(
      nowhere,
      ["name"],
      `there is ${title} already. Give this one another name, or resume or extend that one from its page.`,
    );
  if (known.status === "cancelled")
    refuse(
      nowhere,
      ["name"],
      `${title} was cancelled. Go on with it by "ceteris resume ${name}", or give this one another name.`,
    );
  return known as Run<Spec>;
}

/** `wanted` if no run has it, and otherwise that with the lowest number after it that is free. */
export async function freeName({ prisma }: Database, wanted: string): Promise<string> {
  const runs = await prisma.run.findMany({ select: { name: true } });
  const used = new Set(runs.map(({ name }) => ownName(name)));
  const stem = wanted.replace(/-\d+$/, "").slice(0, 56);
  let name = wanted;
  for (let number = 2; used.has(name); number++) name = `${stem}-${number}`;
  return name;
}
