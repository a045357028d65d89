import type { Activity } from "@ceteris/models";
import type { Run, Tally } from "@ceteris/store/tables";
import { LRUCache } from "lru-cache";
import type { Progress, Spend } from "../api/replies";

// What to expect until the run itself has shown better.
const UNITS_PER_GAME = 10;
const CALLS_PER_REPLAY = 30;
const CALLS_PER_GAME = 120;

const RATE_WINDOW_MS = 20_000;

/** Recent counts of each run's calls. They come from the database, so the rate covers every worker. */
const samples = new LRUCache<string, { at: number; calls: number }[]>({ max: 100, ttl: 2 * RATE_WINDOW_MS });

function callsPerSecond({ id, status, calls }: Run): number | null {
  const at = performance.now();
  const recent =
    status === "running"
      ? [...(samples.get(id) ?? []), { at, calls }].filter((sample) => at - sample.at < RATE_WINDOW_MS)
      : [];
  samples.set(id, recent);
  const [first] = recent;
  return first && at - first.at > 900 ? (1000 * (calls - first.calls)) / (at - first.at) : null;
}

function replaysForecast(run: Run, tally: Tally): number {
  const { games } = run.spec;
  if (run.kind !== "study" || tally.gamesDone + tally.gamesFailed >= games) return tally.replays;
  const expected = UNITS_PER_GAME * (run.spec.arms.length * run.spec.replicates + run.spec.controls);
  // The guess counts as two games, since the first to finish are the short ones.
  const perGame = (tally.replaysOfDoneGames + 2 * expected) / (tally.gamesDone + 2);
  return Math.max(tally.replays, Math.round(tally.replaysOfDoneGames + (games - tally.gamesDone) * perGame));
}

export function progressOf(run: Run, tally: Tally, activity: Activity | null): Progress {
  const replaysPlanned = replaysForecast(run, tally);
  const perReplay = (tally.callsOfDoneReplays + CALLS_PER_REPLAY) / (tally.replaysDone + 1);
  const unfinished =
    (replaysPlanned - tally.replaysDone) * perReplay + (run.spec.games - tally.gamesDone) * CALLS_PER_GAME;
  const madeInUnfinished = Math.max(0, run.calls - tally.callsOfDoneReplays - tally.gamesDone * CALLS_PER_GAME);
  const callsLeft = run.status === "done" ? 0 : Math.max(unfinished - madeInUnfinished, 0.1 * unfinished, 1);
  const rate = callsPerSecond(run);
  return {
    fraction: callsLeft === 0 ? 1 : run.calls / (run.calls + callsLeft),
    gamesDone: tally.gamesDone,
    gamesPlanned: run.spec.games,
    replaysDone: tally.replaysDone,
    replaysPlanned,
    failed: tally.gamesFailed + tally.replaysFailed,
    secondsLeft: rate ? Math.ceil(callsLeft / rate) : null,
    callsPerSecond: rate,
    activity: activity && {
      ...activity,
      retryAt: activity.retryAt === null ? null : new Date(activity.retryAt).toISOString(),
    },
  };
}

export function spendOf(run: Run): Spend {
  return {
    costUsd: run.unpricedCalls > 0 ? null : run.costUsd,
    budgetUsd: run.spec.budgetUsd,
    promptTokens: Number(run.promptTokens),
    cachedTokens: Number(run.cachedTokens),
    completionTokens: Number(run.completionTokens),
  };
}

export function stateOf({ status, reason, simulated }: Run): Pick<Run, "status" | "simulated"> & { reason?: string } {
  return { status, ...(reason === null ? {} : { reason }), simulated };
}
