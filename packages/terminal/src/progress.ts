import { nounsOf } from "@ceteris/experiment";
import type { Progress, Spend } from "@ceteris/runner";
import { count, dollars, duration } from "./format";

const BAR_WIDTH = 16;
const LOG_EVERY_MS = 10_000;
const WAITS = { rate_limit: "waiting out a rate limit", outage: "waiting for the provider" };

function progressLine(
  { fraction, gamesDone, gamesPlanned, replaysDone, replaysPlanned, tasks, secondsLeft, activity }: Progress,
  spend: Spend,
  { item } = nounsOf(),
): string {
  if (activity?.preparing) return activity.preparing;
  const filled = Math.round(fraction * BAR_WIDTH);
  const left = secondsLeft === null ? "" : `${duration(secondsLeft)} left`;
  const possible = spend.possibleUsd ? ` + ${dollars(spend.possibleUsd)} held` : "";
  const parts = [
    `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${Math.floor(100 * fraction)}%`,
    activity?.waitingFor ? WAITS[activity.waitingFor] : left,
    activity?.overdue ? `${count(activity.overdue)} overdue` : "",
    `${dollars(spend.costUsd)}${possible}${spend.budgetUsd === null ? "" : ` of ${dollars(spend.budgetUsd)}`}`,
    tasks && replaysPlanned === 0 ? "" : `${gamesDone}/${gamesPlanned} ${item}s`,
    replaysPlanned > 0 ? `${count(replaysDone)}/${count(replaysPlanned)} replays` : "",
    tasks ? `${count(tasks.done)}/${count(tasks.planned)} tasks` : "",
  ];
  return parts.filter(Boolean).join("  ");
}

/** Shows progress on standard error while `work` runs: one line redrawn on a terminal, and a line now and then in a log. */
export async function withProgress<T>(
  work: (onProgress: (progress: Progress, spend: Spend) => void) => Promise<T>,
  nouns = nounsOf(),
): Promise<T> {
  const { stderr } = process;
  const redraw = (line: string): boolean => stderr.write(`\r\x1b[K${line.slice(0, (stderr.columns || 80) - 1)}`);
  let loggedAt = Number.NEGATIVE_INFINITY;
  try {
    return await work((progress, spend) => {
      if (stderr.isTTY) redraw(progressLine(progress, spend, nouns));
      else if (performance.now() - loggedAt >= LOG_EVERY_MS) {
        loggedAt = performance.now();
        stderr.write(`${progressLine(progress, spend, nouns)}\n`);
      }
    });
  } finally {
    if (stderr.isTTY) redraw("");
  }
}
