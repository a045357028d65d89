import { begin } from "@ceteris/engine";
import { dealOf, type PlaySpec, type StudySpec } from "@ceteris/experiment";
import type { Activity } from "@ceteris/models";
import { type Run, type Tally, tallyRun } from "@ceteris/store";
import { LRUCache } from "lru-cache";
import type { Progress, RunState, Spend } from "../api/replies";
import type { Services } from "../context";
import { kindOf } from "../features";
import { whyStuck } from "./readiness";

/** The rate is taken over the last 20 seconds, or further back where that holds few calls. */
const WINDOW = { ms: 20_000, calls: 50, longestMs: 600_000 };

/** Recent counts of each run's calls. They come from the database, so the rate covers every worker. */
const samples = new LRUCache<string, { at: number; calls: number }[]>({ max: 100, ttl: WINDOW.ms });

function callsPerSecond({ id, status, calls }: Run): number | null {
  const at = performance.now();
  const all = status === "running" ? [...(samples.get(id) ?? []), { at, calls }] : [];
  const isFarEnough = (sample: (typeof all)[number]): boolean =>
    at - sample.at > (calls - sample.calls < WINDOW.calls ? WINDOW.longestMs : WINDOW.ms);
  const recent = all.slice(Math.max(0, all.findLastIndex(isFarEnough)));
  samples.set(id, recent);
  const [first] = recent;
  return first && at - first.at > 900 ? (1000 * (calls - first.calls)) / (at - first.at) : null;
}

/** What to expect of a table of this size, until the run itself has shown better. */
export function guessesFor(spec: Partial<PlaySpec & Pick<StudySpec, "replay">>): {
  unitsPerGame: number;
  callsPerReplay: number;
  callsPerGame: number;
} {
  if (spec.scene) return { unitsPerGame: 1, callsPerReplay: Object.keys(spec.scene.ask).length, callsPerGame: 0 };
  // A list of runs has no recordings to go by, and their games cost no call.
  if (spec.recorded) return { unitsPerGame: 16, callsPerReplay: 4, callsPerGame: 0 };
  const seats = spec.options ? begin(dealOf(spec as PlaySpec, 1)).transcript.seats.length : 0;
  return {
    unitsPerGame: seats ** 2 / 5,
    callsPerReplay: (spec.replay === "probe" ? 1 : 4.5) * seats,
    callsPerGame: 2.4 * seats ** 2,
  };
}

export function progressOf(run: Run, tally: Tally, activity: Activity | null): Progress {
  const { callsPerReplay, callsPerGame } = guessesFor(run.spec as PlaySpec);
  const forecast = kindOf(run).forecast?.(run, tally);
  const { games = 0 } = run.spec;
  const replaysPlanned = forecast?.replays ?? tally.replays;
  const perReplay = (tally.callsOfDoneReplays + callsPerReplay) / (tally.replaysDone + 1);
  const unfinished = (replaysPlanned - tally.replaysDone) * perReplay + (games - tally.gamesDone) * callsPerGame;
  const madeInUnfinished = Math.max(0, run.calls - tally.callsOfDoneReplays - tally.gamesDone * callsPerGame);
  const { tasks, tasksDone } = tally;
  // Beside replays, tasks are a small part of the work.
  const isOfTasks = tasks > 0 && tally.replays === 0;
  const forTasks = (tasks - tasksDone) * (isOfTasks ? run.calls / Math.max(1, tasksDone) : 1);
  const guessed = Math.max(unfinished - madeInUnfinished, 0.1 * unfinished, forTasks);
  const callsLeft = run.status === "done" ? 0 : Math.max(forecast?.callsLeft ?? guessed, 1);
  const rate = callsPerSecond(run);
  const ofCalls = forecast?.fraction ?? run.calls / (run.calls + callsLeft);
  return {
    fraction: callsLeft === 0 ? 1 : isOfTasks ? tasksDone / tasks : ofCalls,
    gamesDone: tally.gamesDone,
    gamesPlanned: games,
    replaysDone: tally.replaysDone,
    replaysPlanned,
    ...(tasks > 0 && { tasks: { done: tasksDone, planned: tasks } }),
    failed: tally.gamesFailed + tally.replaysFailed + tally.tasksFailed,
    secondsLeft: rate ? Math.ceil(callsLeft / rate) : null,
    callsPerSecond: rate,
    activity:
      run.status === "done" || !activity
        ? null
        : {
            ...activity,
            retryAt: activity.retryAt === null ? null : new Date(activity.retryAt).toISOString(),
          },
  };
}

export function spendOf(run: Run): Spend {
  const { account } = run;
  const isPayer = account.payerId === run.id;
  const { costUsd, possibleUsd, unpricedCalls } = isPayer ? account : run;
  return {
    costUsd: unpricedCalls > 0 ? null : costUsd,
    possibleUsd: unpricedCalls > 0 ? null : possibleUsd,
    budgetUsd: account.budgetUsd,
    ownUsd: run.unpricedCalls > 0 ? null : run.costUsd,
    apartUsd: isPayer ? account.apartUsd : 0,
    sharedWith: isPayer ? null : { name: account.payer, usedUsd: account.costUsd + account.possibleUsd },
    promptTokens: Number(run.promptTokens),
    cachedTokens: Number(run.cachedTokens),
    completionTokens: Number(run.completionTokens),
  };
}

export function stateOf(run: Run): Pick<Run, "status" | "simulated"> & { reason?: string } {
  const outdated = whyStuck(run);
  const status = outdated && run.status === "running" ? "paused" : run.status;
  const { simulated } = run;
  const reason = outdated ?? run.reason;
  return { status, ...(reason === null ? {} : { reason }), simulated };
}

/** A run of any kind as it stands. Unless `joins` is false, this process then works on it if it is running. */
export async function runStateOf({ database, scheduler }: Services, run: Run, joins = true): Promise<RunState> {
  if (joins) scheduler.join(run);
  const tally = await tallyRun(database, run.id);
  return {
    id: run.id,
    name: run.name,
    kind: run.kind,
    noun: kindOf(run).noun,
    parentId: run.parentId,
    ...stateOf(run),
    createdAt: run.createdAt.toISOString(),
    modelCalls: run.calls,
    invalidAnswers: run.invalidAnswers,
    progress: progressOf(run, tally, scheduler.activity(run.id)),
    spend: spendOf(run),
  };
}
