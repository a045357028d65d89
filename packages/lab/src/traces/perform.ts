import { askProbes } from "@ceteris/agents";
import { forkAt } from "@ceteris/engine";
import { agentFor } from "@ceteris/study";
import type { Perform } from "../runs/tasks";
import type { Survey, TraceSpec } from "./launch";
import { subjectAt } from "./subject";

export const perform: Perform = async ({ database }, trace, task, asker) => {
  const address = { run: trace.parentId as string, ...(trace.spec as TraceSpec).traced };
  const { run, deal, cast, transcript } = await subjectAt(database, address);
  const { position, seats } = task.input as Survey;
  const match = forkAt(deal, transcript, position);
  const inquiries = deal.game.beliefs?.survey(match.state).filter(({ seat }) => seats.includes(seat)) ?? [];
  return askProbes(match, agentFor(run.spec, deal, asker, cast), inquiries);
};
