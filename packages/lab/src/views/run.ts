import { type Run, tallyRun } from "@ceteris/store/tables";
import type { RunState } from "../api/replies";
import type { Services } from "../api/route";
import { progressOf, spendOf, stateOf } from "./progress";

/** A run of any kind as it stands, with this process at work on it if it is running. */
export async function taskRunOf({ database, crew }: Services, run: Run): Promise<RunState> {
  crew.join(run);
  const tally = await tallyRun(database, run.id);
  return {
    id: run.id,
    kind: run.kind,
    ...stateOf(run),
    createdAt: run.createdAt.toISOString(),
    modelCalls: run.calls,
    invalidAnswers: run.invalidAnswers,
    progress: progressOf(run, tally, crew.activity(run.id)),
    spend: spendOf(run),
  };
}
