import { type CallEstimate, nounsOf } from "@ceteris/experiment";
import { follow, type Services } from "@ceteris/runner";
import type { Run, RunSpec } from "@ceteris/store";
import { EXIT, interruption } from "./exit";
import { type OutputOptions, print, remark } from "./output";
import { withProgress } from "./progress";
import { withServices } from "./settings";
import { describeCalls } from "./spend";

/** What a command does to make one run. */
export interface Steps<Spec, Estimate extends CallEstimate, Result> {
  /** Left out where an estimate would keep the launch waiting. */
  estimate?(): Promise<Estimate>;
  describeEstimate?(estimate: Estimate): string;
  launch(): Promise<Run<Spec>>;
  result(run: Run<Spec>): Promise<Result>;
  describe(result: Result): string;
}

/** Shows a run's estimate, launches it unless this is a dry run, follows it until it ends or pauses, and prints its result. */
export async function carryOut<Spec extends RunSpec, Estimate extends CallEstimate, Result>(
  options: OutputOptions & { dryRun?: boolean },
  stepsWith: (services: Services) => Promise<Steps<Spec, Estimate, Result>>,
): Promise<void> {
  const signal = interruption();
  await withServices(async (services) => {
    const { estimate, describeEstimate = describeCalls, launch, result, describe } = await stepsWith(services);
    const expected = await estimate?.();
    if (expected && options.dryRun) return print(options, expected, describeEstimate);
    if (expected) remark(describeEstimate(expected));
    const started = await launch();
    const run = await withProgress(
      (onProgress) => follow(services, started, { onProgress, signal }),
      nounsOf(started.spec),
    );
    print(options, await result(run), describe);
    if (run.status !== "done") process.exitCode = EXIT.paused;
  });
}
