import type { StudyResult } from "@ceteris/lab";
import { type Estimate, estimateStudy, measuredIn, readStudyFile, sentencesOf } from "@ceteris/study";
import { EXIT, interruption } from "../exit";
import { readSettings, withLab } from "../settings";
import { describeEffects, describeSentences } from "../terminal/effects";
import { count, dollars, duration, type OutputOptions, print } from "../terminal/output";
import { withProgress } from "../terminal/progress";

function describeEstimate({
  games,
  units,
  replays,
  calls,
  promptTokens,
  completionTokens,
  costUsd,
  unpricedModels,
  seconds,
  assumptions,
}: Estimate): string {
  return [
    `About ${count(units)} units, ${count(replays)} replays and ${count(calls)} model calls, from ${count(games)} games.`,
    `Tokens: about ${count(promptTokens)} in and ${count(completionTokens)} out.`,
    costUsd
      ? `Cost: ${dollars(costUsd.low)} to ${dollars(costUsd.high)}.`
      : `Cost: unknown. Give a price for ${unpricedModels.join(", ")} under "prices".`,
    `Time: about ${duration(seconds)}.`,
    "",
    ...assumptions,
  ].join("\n");
}

function describeResult(result: StudyResult): string {
  const { study, status, reason, counts, spend, notes, effects, manipulations, spec } = result;
  const totals = `${count(counts.games)} games, ${count(counts.units)} units, ${count(counts.replays)} replays, ${count(counts.modelCalls)} model calls`;
  const sections = [
    `${study}: ${status}. ${totals} (${count(counts.invalidAnswers)} invalid answers), ${dollars(spend.costUsd)}.`,
    reason ? `${reason}\nThe same command resumes it.` : "",
    notes.join("\n"),
    describeSentences(sentencesOf(effects, measuredIn(spec), result)),
    manipulations
      .map(({ arm, passed, reason }) => `Manipulation check, ${arm}: ${passed ? "passed" : "not passed"}. ${reason}`)
      .join("\n"),
    describeEffects(result),
  ];
  return sections.filter(Boolean).join("\n\n");
}

export async function runStudy(file: string, options: OutputOptions & { dryRun?: boolean }): Promise<void> {
  const { spec, locate } = await readStudyFile(file);
  const env = await readSettings();
  const { checkModels } = await import("@ceteris/lab");
  if (options.dryRun) return print(options, await estimateStudy(spec), describeEstimate);
  checkModels(spec, env, locate);
  const signal = interruption();
  const result = await withLab(env, (lab) => withProgress((onProgress) => lab.run(spec, { onProgress, signal })));
  print(options, result, describeResult);
  if (result.status !== "done") process.exitCode = EXIT.paused;
}
