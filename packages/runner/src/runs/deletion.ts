import { setTimeout as sleep } from "node:timers/promises";
import { counted, nounsOf } from "@ceteris/experiment";
import { InputError, quote } from "@ceteris/input";
import { sum } from "@ceteris/stats";
import { contentsOf, type Database, deleteRuns, listRuns, type Run } from "@ceteris/store";
import { z } from "zod";
import type { Context, Services } from "../context";
import type { Belonging } from "../feature";
import { features, kindOf } from "../features";

/** A run that has just been paused gets this long for its last replies. */
const PATIENCE_MS = 5000;

export const deletionSchema = z.object({
  name: z.string(),
  noun: z.string().describe("What kind of run it is, in words."),
  goes: z.array(z.string()).describe("What goes with it."),
  stays: z.array(z.string()).describe("What is kept on record, in sentences."),
  obstacle: z.string().nullable().describe("Why it can't be deleted now."),
});

export type Deletion = z.output<typeof deletionSchema>;

const usd = (amount: number): string => `US$${amount < 0.01 ? amount.toPrecision(2) : amount.toFixed(2)}`;
const titleOf = (run: Run): string => `the ${kindOf(run).noun} ${quote(run.name)}`;

/** Whether a run had a plan to test, and its effects could be seen. Deleting such runs unseen would hide failed tries. */
function wasSeen({ plan, looks, status }: Run): boolean {
  return plan !== null && (looks.length > 0 || status === "done");
}

async function obstacleTo(context: Context, family: Run[], others: Run[]): Promise<string | null> {
  const running = family.find(({ status }) => status === "running");
  if (running) return `${titleOf(running)} is running. Pause or cancel it first.`;
  for (const other of others)
    for (const member of family)
      if (await kindOf(other).needs?.(other, member, context))
        return `${titleOf(other)} still needs ${member === family[0] ? "it" : titleOf(member)}. Delete that first.`;
  return null;
}

async function survey(context: Services, run: Run): Promise<{ deletion: Deletion; ids: string[]; more: Belonging[] }> {
  const { database, scheduler } = context;
  if (run.status !== "running")
    await Promise.race([scheduler.settled(run.id), sleep(PATIENCE_MS, undefined, { ref: false })]);
  const { runs } = await listRuns(database, {});
  const followUps = runs.filter(({ parentId }) => parentId === run.id);
  const family = [run, ...followUps];
  const ids = family.map(({ id }) => id);
  const { games, replays, isBusy } = await contentsOf(database, ids);
  const more = (await Promise.all(features().map(({ belongings }) => belongings?.(context, family) ?? []))).flat();
  const calls = sum(family.map((each) => each.calls));
  const costUsd = sum(family.map((each) => each.costUsd));
  const nouns = followUps.map((each) => kindOf(each).noun);
  const goes = [
    games > 0 && counted(games, nounsOf(run.spec).item),
    replays > 0 && counted(replays, "replay"),
    calls > 0 && `${counted(calls, "model call")}${costUsd > 0 ? `, which cost ${usd(costUsd)}` : ""}`,
    ...[...new Set(nouns)].map((noun) => counted(nouns.filter((each) => each === noun).length, noun)),
    ...more.map(({ what }) => what),
  ];
  const { payer, payerId } = run.account;
  const stays = [
    wasSeen(run) && "Its effects could be seen, so its name and its plan's hash stay on record.",
    payerId !== run.id && costUsd > 0 && `What it cost stays spent from the budget of ${quote(payer)}.`,
  ];
  const others = runs.filter(({ id }) => !ids.includes(id));
  const busy = isBusy || ids.some((id) => scheduler.activity(id)?.inFlight);
  const cause =
    (await obstacleTo(context, family, others)) ?? (busy ? "it is still waiting for replies. Try again soon." : null);
  const deletion = {
    name: run.name,
    noun: kindOf(run).noun,
    goes: goes.filter((each) => each !== false),
    stays: stays.filter((each) => each !== false),
    obstacle: cause && `${quote(run.name)} can't be deleted: ${cause}`,
  };
  return { deletion, ids, more };
}

/** What deleting a run would take. It changes nothing. */
export async function deletionOf(services: Services, run: Run): Promise<Deletion> {
  return (await survey(services, run)).deletion;
}

/** Deletes a run with its follow-ups, and says what went. */
export async function deleteRun(services: Services, run: Run): Promise<Deletion> {
  const { database, queues, log } = services;
  const { deletion, ids, more } = await survey(services, run);
  if (deletion.obstacle) throw new InputError(deletion.obstacle);
  if (!(await deleteRuns(database, run, ids, wasSeen(run))))
    throw new InputError(`${quote(run.name)} was not deleted, since it or a follow-up was started meanwhile.`);
  for (const id of ids) await queues.clear(id);
  for (const { remove } of more) await remove?.();
  // A restore from the last snapshot would bring it back.
  await database.snapshot().catch(({ message }: Error) => log.warn({ error: message }, "the snapshot failed"));
  return deletion;
}

export const deletedRunSchema = z.object({ name: z.string(), planHash: z.string(), deletedAt: z.string() });

/** The record of runs that were deleted after their effects could be seen, newest first. */
export async function deletedRuns({ prisma }: Database): Promise<z.output<typeof deletedRunSchema>[]> {
  const rows = await prisma.deletedRun.findMany({ orderBy: { deletedAt: "desc" } });
  return rows.map(({ name, planHash, deletedAt }) => ({ name, planHash, deletedAt: deletedAt.toISOString() }));
}
