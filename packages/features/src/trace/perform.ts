import { askProbes } from "@ceteris/agents";
import { forkAt, type Seat } from "@ceteris/engine";
import { agentFor } from "@ceteris/experiment";
import { ofTasks, ownsReplay, type PerformTask, type RunKind } from "@ceteris/runner";
import type { RunSpec } from "@ceteris/store";
import { type Address, subjectAt } from "./subject";

export const perform: PerformTask<TraceSpec> = async ({ database }, trace, task, asker) => {
  const address = { run: trace.parentId as string, ...trace.spec.traced };
  const { run, deal, cast, transcript } = await subjectAt(database, address);
  const { position, seats } = task.input as Survey;
  const match = forkAt(deal, transcript, position);
  const inquiries = deal.game.beliefs?.survey(match.state).filter(({ seat }) => seats.includes(seat)) ?? [];
  return askProbes(match, agentFor(run.spec, deal, asker, cast), inquiries);
};

/** The run that played the game is the trace's parent. */
export interface TraceSpec extends RunSpec {
  traced: Omit<Address, "run">;
}

/** One task: the seats to survey just before the step at `position`. */
export interface Survey {
  position: number;
  seats: Seat[];
}

export const TRACE: RunKind<TraceSpec> = {
  name: "trace",
  noun: "trace",
  needsParent: true,
  page: ({ parentId, spec: { traced } }) =>
    `/traces/${parentId}/${traced.game}${traced.replay ? `?replay=${traced.replay}` : ""}`,
  ...ofTasks(perform),
  needs: ({ spec }, other, { database }) => ownsReplay(database, other, spec.traced.replay),
};
