import { playThrough } from "@ceteris/agents";
import { type Deal, forkAt, type Transcript } from "@ceteris/engine";
import type { Asker, RunLine } from "@ceteris/models";
import type { RunJob } from "@ceteris/store";
import {
  finishGame,
  loadGame,
  type Run,
  type RunOf,
  type StoredReplay,
  saveReplay,
  saveRound,
} from "@ceteris/store/tables";
import {
  agentFor,
  branchName,
  dealOf,
  EDITED,
  editIntervention,
  planRound,
  playReplay,
  type Replayed,
  replayUnit,
} from "@ceteris/study";
import { LRUCache } from "lru-cache";
import type { Context } from "../context";
import { gameOf, parentOf, replayById, runById } from "./lookup";

/** Each job picks up from what is stored, and the journal answers the calls that it made before. */
export function createProcessor(
  { database, journals, queues }: Context,
  run: Run,
  line: RunLine,
): (job: RunJob) => Promise<void> {
  // Keyed by round too, since a baseline grows while its first replays run.
  const parents = new LRUCache<string, Transcript, StoredReplay>({
    max: 128,
    ignoreFetchAbort: true,
    fetchMethod: (_, __, { context }) => parentOf(database, context.unit),
  });

  async function playBaseline(number: number): Promise<void> {
    const { gameId, status } = await gameOf(database, run, number);
    if (status !== "waiting") return;
    const deal = dealOf(run.spec, number);
    const branch = branchName(number);
    const asker = line.asker({ branch, journal: await journals.open(run.id, branch), urgent: true });
    const agent = agentFor(run.spec, deal, asker);
    const stored = await loadGame(database, gameId);
    let match = forkAt(deal, stored, stored.steps.length);
    while (!match.transcript.result) {
      const { round } = deal.game.stage(match.state);
      match = await playThrough(match, round, agent);
      const units = run.kind === "study" ? await planRound(run.spec, deal, match.transcript, round, asker) : [];
      const replayIds = await saveRound(database, { runId: run.id, gameId, number }, match.transcript, round, units);
      await queues.add(
        run.id,
        replayIds.map((replayId) => ({ kind: "replay", runId: run.id, replayId })),
      );
    }
    await finishGame(database, run.id, number);
  }

  async function playWhatIf(
    { spec, parentId }: RunOf<"what-if">,
    { unit, arm }: StoredReplay,
    parent: Transcript,
    asker: Asker,
  ): Promise<Replayed> {
    const deal: Deal = dealOf((await runById(database, parentId as string)).spec, unit.gameNumber);
    return playReplay(
      deal,
      parent,
      unit,
      agentFor(spec, deal, asker),
      arm === EDITED ? editIntervention(spec.edit, unit.fork) : undefined,
    );
  }

  async function playOneReplay(id: string): Promise<void> {
    const replay = await replayById(database, id);
    if (replay.status !== "waiting") return;
    const { unit, arm, replicate } = replay;
    const branch = branchName(unit.gameNumber, { unit: unit.name, arm, replicate });
    const journal = await journals.open(run.id, branch);
    const asker = line.asker({ branch, journal, urgent: false });
    const parent = await parents.forceFetch(`${unit.gameId} ${unit.round}`, { context: replay });
    const replayed =
      run.kind === "study"
        ? await replayUnit(run.spec, unit.gameNumber, parent, unit, replay, () => asker)
        : await playWhatIf(run as RunOf<"what-if">, replay, parent, asker);
    await saveReplay(database, replay, replayed, journal.totals());
  }

  return (job) => (job.kind === "baseline" ? playBaseline(job.number) : playOneReplay(job.replayId));
}
