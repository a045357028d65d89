import type { RunState } from "@ceteris/runner";

/** What the dashboard needs of a run of any kind. */
export type Run = Pick<RunState, "id" | "status" | "reason" | "simulated" | "progress" | "spend">;

export function isUnfinished({ status }: Pick<Run, "status">): boolean {
  return status === "running" || status === "paused";
}

/** Milliseconds until a run is read again. A paused one may be resumed from the command line. */
export function refreshRun({ status }: Pick<Run, "status">): number | false {
  return status === "running" ? 1000 : status === "paused" && 5000;
}

/** The same for a list of runs, to which the command line may add one. */
export function refreshRuns(runs: readonly Pick<Run, "status">[]): number {
  return runs.some(({ status }) => status === "running") ? 2000 : 10_000;
}
