import { writeFile } from "node:fs/promises";
import { TABLE_BYTES } from "@ceteris/features/validation";
import { errorCode, InputError, quote, readText, suggest } from "@ceteris/input";
import type { AddCommand, Services } from "@ceteris/runner";
import type { Run } from "@ceteris/store";
import { askFirst, names, number, type OutputOptions, print, readSettings, withServices } from "@ceteris/terminal";
import type { Command } from "commander";
import type { AnnotationTask, RaterProgress } from "../replies";
import { setState, sheetFileOf } from "../sheets";
import { raterById } from "../tables/raters";
import {
  annotatedRun,
  collectSheet,
  contentsOfTasks,
  deleteTask,
  labelsFileOf,
  makeTask,
  newLink,
  taskById,
  tasksOf,
} from "../tasks";
import { describeLinks, describeProgress, describeTask } from "./describe";

interface Opened {
  services: Services;
  database: Services["database"];
  guarded: boolean;
  output: OutputOptions;
  /** The run, the task and the person that the arguments name, as far as they go. */
  run: Run;
  tasks: AnnotationTask[];
  task(): AnnotationTask;
  person(): RaterProgress;
}

function named<T extends { name: string }>(all: readonly T[], name: string, what: string): T {
  const found = all.find((each) => each.name === name);
  if (found) return found;
  const known = all.map((each) => each.name);
  throw new InputError(
    `There is no ${what} ${quote(name)}. ${known.length > 0 ? suggest(name, known) : "There are none yet."}`,
  );
}

/** An action whose arguments are a run, and then perhaps a task and a person. */
function action(use: (opened: Opened, command: Command) => Promise<void>): (this: Command) => Promise<void> {
  return async function (): Promise<void> {
    const [runName = "", taskName = "", personName = ""] = this.args;
    const env = await readSettings();
    await withServices(async (services) => {
      const { database } = services;
      const run = await annotatedRun(database, runName);
      const tasks = await tasksOf(database, run);
      const task = (): AnnotationTask => named(tasks, taskName, "task");
      const person = (): RaterProgress => named(task().people, personName, "rater or adjudicator");
      const settings = { guarded: Boolean(env.CETERIS_TOKEN), output: this.optsWithGlobals() };
      await use({ services, database, run, tasks, task, person, ...settings }, this);
    });
  };
}

/** A file that is there already may be a sheet that someone has filled in. */
async function save(output: OutputOptions, file: string, text: string): Promise<void> {
  await writeFile(file, text, { flag: "wx" }).catch((error: unknown) => {
    const causes: Record<string, string> = { EEXIST: "it exists already", ENOENT: "its folder does not exist" };
    throw new InputError(`Can't write ${file}: ${causes[String(errorCode(error))] ?? (error as Error).message}.`);
  });
  print(output, { file }, () => `Wrote ${file}.`);
}

function changeState(finished: boolean): ReturnType<typeof action> {
  return action(async ({ database, output, task, person }) => {
    await setState(database, await raterById(database, person().id), finished);
    print(output, await taskById(database, task().id), describeProgress);
  });
}

export function addAnnotation(command: AddCommand): void {
  const annotate = command("annotate", "have people label a study's rewrites, or imported talk, blind");
  const sub = (usage: string, description: string): Command =>
    annotate.command(usage).description(description).configureHelp({ showGlobalOptions: true });

  sub("new <study> <task>", "draw a task, and print each person's link")
    .requiredOption("--raters <A,B>", "two or more names", names)
    .option("--adjudicator <name>", 'who settles disagreements (default: "adjudicator")')
    .option("--arm <arm>", "make pairs from this arm, and not politeness items")
    .option("--against <arm>", 'the other text of a pair: an arm, or "original"')
    .option("--items <n>", "how many (default: 60)", number)
    .option("--seed <n>", "fixes the sample (default: 1)", number)
    .action(
      action(async ({ database, run, guarded, output }, given) => {
        const made = await makeTask(database, run, {
          ...given.opts<{ raters: string[] }>(),
          name: given.args[1] ?? "",
        });
        print(output, made, ({ task, links }) => `${describeProgress(task)}\n${describeLinks(task, links, guarded)}`);
      }),
    );
  sub("report <study> [task]", "show progress and agreement, for one task or for all").action(
    action(async ({ output, tasks, task }, { args }) => {
      if (args[1] !== undefined) print(output, task(), describeTask);
      else print(output, tasks, () => tasks.map(describeTask).join("\n\n") || "There are no tasks yet.");
    }),
  );
  sub("link <study> <task> <person>", "make a new link, which replaces the old one").action(
    action(async ({ database, guarded, output, task, person }) =>
      print(output, await newLink(database, person().id), (link) => describeLinks(task(), [link], guarded)),
    ),
  );
  sub("sheet <study> <task> <person> <file.csv>", "write a person's blind sheet").action(
    action(async ({ database, output, person }, { args }) =>
      save(output, args[3] as string, await sheetFileOf(database, await raterById(database, person().id))),
    ),
  );
  sub("collect <study> <task> <person> <file.csv>", "store a returned sheet, and hand it in if it is whole").action(
    action(async ({ services, output, person }, { args }) => {
      const file = args[3] as string;
      const csv = await readText(file, TABLE_BYTES);
      print(output, await collectSheet(services, person().id, { file, csv }), describeProgress);
    }),
  );
  sub("close <study> <task> <person>", "hand in a sheet as it stands").action(changeState(true));
  sub("reopen <study> <task> <person>", "let a sheet be changed again").action(changeState(false));
  sub("delete <study> <task>", "delete a task, with its sheets and labels")
    .option("--yes", "do not ask first")
    .action(
      action(async ({ database, output, task }, given) => {
        const { id } = task();
        if (!given.opts().yes) await askFirst(`This deletes ${await contentsOfTasks(database, { id })}.`);
        print(output, await deleteTask(database, id), ({ goes }) => `Deleted ${goes}.`);
      }),
    );
  sub("labels <study> <task> <file.csv>", "write every label beside its item and condition").action(
    action(async ({ database, output, task }, { args }) =>
      save(output, args[2] as string, await labelsFileOf(database, task().id)),
    ),
  );
}
