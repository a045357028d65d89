import { InputError, parseInput, quote } from "@ceteris/input";
import {
  type AddCommand,
  cancelRun,
  type Deletion,
  deletedRuns,
  deleteRun,
  deletionOf,
  estimateRun,
  pauseRun,
  type RunEstimate,
  type RunState,
  resumeBody,
  resumeRun,
  runById,
  runNamed,
  runStateOf,
  type Services,
} from "@ceteris/runner";
import { listRuns, type Run } from "@ceteris/store";
import {
  askFirst,
  carryOut,
  columns,
  count,
  describeSpend,
  dollars,
  number,
  type OutputOptions,
  print,
  withServices,
} from "@ceteris/terminal";

interface ResumeOptions extends OutputOptions {
  games?: number;
  budget?: number | "none";
  concurrency?: number;
}

async function withRun<T>(name: string, use: (services: Services, run: Run) => Promise<T>): Promise<T> {
  return withServices(async (services) => use(services, await runNamed(services.database, name)));
}

function describeRun({ name, status, simulated, modelCalls, spend, reason }: RunState): string {
  const state = `${name}: ${status}${simulated ? ", simulated" : ""}. ${count(modelCalls)} model calls, ${describeSpend(spend)}.`;
  return reason ? `${state}\n${reason}` : state;
}

async function list(options: OutputOptions & { deleted?: boolean }): Promise<void> {
  await withServices(async (services) => {
    if (options.deleted) {
      const gone = await deletedRuns(services.database);
      const rows = gone.map(({ name, planHash, deletedAt }) => [name, planHash, deletedAt]);
      return print(options, gone, () => columns([["name", "plan's hash", "deleted"], ...rows], 3));
    }
    const { runs } = await listRuns(services.database, {});
    const states = await Promise.all(runs.map((run) => runStateOf(services, run, false)));
    const rows = states.map(({ name, noun, status, simulated, createdAt, modelCalls, spend }) => [
      name,
      simulated ? `${noun}, simulated` : noun,
      status,
      createdAt.slice(0, 10),
      count(modelCalls),
      dollars(spend.costUsd),
    ]);
    const head = ["name", "kind", "status", "made", "calls", "cost"];
    print(options, states, () => (rows.length > 0 ? columns([head, ...rows], 4) : "There are no runs yet."));
  });
}

/** An action that changes a run, and prints it as it then stands. */
function change(
  make: (services: Services, run: Run) => Promise<unknown>,
): (name: string, options: OutputOptions) => Promise<void> {
  return (name, options) =>
    withRun(name, async (services, run) => {
      await make(services, run);
      print(options, await runStateOf(services, await runById(services.database, run.id), false), describeRun);
    });
}

async function resume(name: string, { games, budget, concurrency, json }: ResumeOptions): Promise<void> {
  const given = Object.entries({ games, concurrency, budgetUsd: budget === "none" ? null : budget });
  const amendment = parseInput(resumeBody, Object.fromEntries(given.filter(([, value]) => value !== undefined)));
  await carryOut({ json }, async (services) => ({
    launch: async () => resumeRun(services, await runNamed(services.database, name), amendment),
    result: (run) => runStateOf(services, run, false),
    describe: describeRun,
  }));
}

function describeEstimate({ calls, costUsd, callsLeft, costLeftUsd, budgetLeftUsd }: RunEstimate): string {
  const budget = budgetLeftUsd === null ? "" : ` Its budget has ${dollars(budgetLeftUsd)} left.`;
  return `About ${count(calls)} model calls in all, ${dollars(costUsd)}. Still to make: ${count(callsLeft)}, ${dollars(costLeftUsd)}.${budget}`;
}

function describeDeletion(verb: string, { name, noun, goes, stays }: Deletion): string {
  return [
    `${verb} the ${noun} ${quote(name)}${goes.length > 0 ? ", with:" : "."}`,
    ...goes.map((each) => `  ${each}`),
    ...stays,
  ].join("\n");
}

function remove(name: string, options: OutputOptions & { yes?: boolean }): Promise<void> {
  return withRun(name, async (services, run) => {
    const deletion = options.yes ? undefined : await deletionOf(services, run);
    if (deletion?.obstacle) throw new InputError(deletion.obstacle);
    if (deletion) await askFirst(describeDeletion("This deletes", deletion));
    print(options, await deleteRun(services, run), (done) => describeDeletion("Deleted", done));
  });
}

export function addRuns(command: AddCommand): void {
  command("list", "list every run: studies, tournaments, imported games, follow-ups and the rest")
    .option("--deleted", "list the studies that were deleted after their effects could be seen")
    .action(list);
  command("estimate <name>", "estimate what a stored run takes in all, and what is left of that").action(
    async (name: string, options: OutputOptions) => print(options, await withRun(name, estimateRun), describeEstimate),
  );
  const pause = change((services, run) => pauseRun(services, run, "Paused by request."));
  command("pause <name>", "pause a run, whichever process is working on it").action(pause);
  command("resume <name>", "go on with a paused or cancelled run, to its end")
    .option("--games <n>", "a study's new total", number)
    .option("--budget <usd>", 'a new budget, or "none"', (text) => (text === "none" ? text : number(text)))
    .option("--concurrency <n>", "model calls in flight", number)
    .action(resume);
  command("cancel <name>", "end a run early, and keep what it has").action(change(cancelRun));
  command("delete <name>", "delete a run, its follow-ups and all that only they use")
    .option("--yes", "do not ask first")
    .action(remove);
}
