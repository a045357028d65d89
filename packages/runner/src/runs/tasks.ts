import { type Askers, type CallEstimate, estimateCalls } from "@ceteris/experiment";
import type { Asker } from "@ceteris/models";
import { loadTasks, type NewTask, type Run, type RunSpec, saveTask } from "@ceteris/store";
import type { FollowUpEstimate } from "../api/replies";
import type { Context } from "../context";
import type { RunDraft, RunKind } from "../run-kind";
import { againstBudget } from "./follow-ups";
import { launchTasks } from "./launch";
/** Does one task, and gives the JSON to store. It may run twice: the journal answers the calls that it made before. */
export type PerformTask<Spec> = (
  context: Context,
  run: Pick<Run<Spec>, "parentId" | "spec">,
  task: NewTask,
  asker: Asker,
) => Promise<unknown>;

/** Tasks of one run are much alike, so this many stand for all. */
const SAMPLE_TASKS = 30;

/** Performs some of the tasks on simulated models. */
export function estimateTasks<Spec extends RunSpec>(
  context: Context,
  run: Parameters<PerformTask<Spec>>[1],
  tasks: readonly NewTask[],
  perform: PerformTask<Spec>,
): Promise<CallEstimate> {
  const size = Math.min(tasks.length, SAMPLE_TASKS);
  const sample = Array.from(
    { length: size },
    (_, at) => tasks[Math.floor(((at + 0.5) * tasks.length) / size)] as NewTask,
  );
  const work = async (askers: Askers): Promise<void> => {
    for (const task of sample) await perform(context, run, task, askers(task.name));
  };
  return estimateCalls(run.spec, work, tasks.length / size);
}

/** A run of tasks that is made from another run. Nothing is stored or paid for until it is launched. */
export interface PlannedFollowUp<Spec> {
  estimate(): Promise<FollowUpEstimate>;
  launch(): Promise<Run<Spec>>;
}

export function planFollowUp<Spec extends RunSpec>(
  context: Context,
  parent: Run,
  { tasks, ...draft }: RunDraft<Spec> & { name: string; tasks: readonly NewTask[] },
  perform: PerformTask<Spec>,
): PlannedFollowUp<Spec> {
  const run = { ...draft, parentId: parent.id };
  return {
    estimate: async () => againstBudget(parent, run.spec, await estimateTasks(context, run, tasks, perform)),
    launch: () => launchTasks(context, run, tasks),
  };
}

/** For a kind whose jobs are all tasks. */
export function ofTasks<Spec extends RunSpec>(perform: PerformTask<Spec>): Pick<RunKind<Spec>, "perform" | "estimate"> {
  return {
    perform: ({ context, run, askerFor, inTurn }) => ({
      async task(task): Promise<void> {
        const output = await inTurn(() => perform(context, run, task, askerFor(task.name)));
        await saveTask(context.database, run.id, task.number, output);
      },
    }),
    estimate: async (context, run) => estimateTasks(context, run, await loadTasks(context.database, run.id), perform),
  };
}
