import type { Progress } from "@ceteris/runner";
import type { ReactNode } from "react";
import { count, counted, duration, label, MISSING, percent, spendFigures } from "../format";
import { type Figure, Figures, Notice } from "../ui";
import { useNouns } from "./nouns";
import { isUnfinished, type Run } from "./run";

/** Rounded down, so that 100% means done. */
export function shareDone({ fraction }: Progress): string {
  return percent(Math.floor(fraction * 100) / 100, 0);
}

function waitOf({ activity }: Progress): string | null {
  if (!activity?.waitingFor) return null;
  const cause =
    activity.waitingFor === "rate_limit" ? "Waiting on the provider's rate limit." : "The provider is not answering.";
  const seconds = activity.retryAt ? (Date.parse(activity.retryAt) - Date.now()) / 1000 : 0;
  return `${cause} ${seconds > 0 ? `The next try is in ${duration(seconds)}.` : "Trying again now."} Nothing is lost.`;
}

function overdueOf({ activity }: Progress, running: boolean): string | null {
  if (!activity?.overdue) return null;
  const remedy = running ? "Pause and Resume give" : "Resume gives";
  return `The provider is overdue with the reply to ${counted(activity.overdue, "call")}. ${remedy} up what is overdue and ${running ? "ask" : "asks"} again. It then counts as possibly billed.`;
}

/** Once the run has ended, this shows only that jobs failed, if any did. */
export function RunProgress({ run }: { run: Run }): ReactNode {
  const { status, reason, progress, spend } = run;
  const { activity, callsPerSecond, secondsLeft } = progress;
  const nouns = useNouns();
  if (!isUnfinished(run))
    return (
      progress.failed > 0 && (
        <Notice tone="warn">{counted(progress.failed, "job")} kept failing. What failed is in no result.</Notice>
      )
    );
  const running = status === "running";
  const figures: (Figure | false)[] = [
    ["Done", shareDone(progress)],
    progress.gamesPlanned > 0 && [
      label(`${nouns.game}s`),
      count(progress.gamesDone),
      `of ${count(progress.gamesPlanned)}`,
    ],
    progress.tasks !== undefined && ["Tasks", count(progress.tasks.done), `of ${count(progress.tasks.planned)}`],
    progress.replaysPlanned > 0 && [
      "Replays",
      count(progress.replaysDone),
      `of ${progress.gamesDone < progress.gamesPlanned ? "about " : ""}${count(progress.replaysPlanned)}`,
    ],
    progress.failed > 0 && ["Failed", count(progress.failed)],
    ...spendFigures("Spent", spend),
    running && ["Time left", secondsLeft === null ? MISSING : duration(secondsLeft)],
    running && [
      "Calls a second",
      callsPerSecond === null ? MISSING : callsPerSecond < 10 ? callsPerSecond.toFixed(1) : count(callsPerSecond),
    ],
    running &&
      activity !== null && [
        "Calls in flight",
        count(activity.inFlight),
        `of ${activity.limit}, ${count(activity.waiting)} queued`,
      ],
  ];
  const wait = running && waitOf(progress);
  const overdue = overdueOf(progress, running);
  return (
    <section className="panel padded stack" aria-label="Progress">
      <Figures items={figures.filter((figure) => figure !== false)} />
      <progress value={progress.fraction} aria-label="Share done" />
      {running && activity?.preparing && (
        <Notice>
          <span role="status">{activity.preparing}</span>
        </Notice>
      )}
      {wait && <Notice tone="warn">{wait}</Notice>}
      {overdue && <Notice tone="warn">{overdue}</Notice>}
      {status === "paused" && <Notice tone="warn">{reason ?? "Paused."}</Notice>}
    </section>
  );
}
