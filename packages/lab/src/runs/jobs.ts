import { playThrough } from "@ceteris/agents";
import { forkAt, type Transcript } from "@ceteris/engine";
import type { Asker, RunLine } from "@ceteris/models";
import type { RunJob } from "@ceteris/store";
import {
  findTask,
  finishGame,
  loadGame,
  type Run,
  type RunOf,
  type StoredReplay,
  saveReplay,
  saveRound,
  saveTask,
  type TaskKind,
} from "@ceteris/store/tables";
import {
  agentFor,
  branchName,
  EDITED,
  editIntervention,
  planRound,
  playReplay,
  type Replayed,
  replayUnit,
} from "@ceteris/study";
import { LRUCache } from "lru-cache";
import type { Context } from "../context";
import { perform as corruption } from "../corruption/perform";
import { perform as trace } from "../traces/perform";
import { perform as validation } from "../validation/perform";
import { gameOf, parentOf, replayById, runById } from "./lookup";
import { type PlayingRun, tableAt } from "./tables";
import type { Perform } from "./tasks";

const PERFORM: Record<TaskKind, Perform> = { validation, corruption, trace };

/** Each job picks up from what is stored, and the journal answers the calls that it made before. */
export function createProcessor(context: Context, run: Run, line: RunLine): (job: RunJob) => Promise<void> {
  const { database, journals, queues } = context;
  // Keyed by round too, since a baseline grows while its first replays run.
  const parents = new LRUCache<string, Transcript, StoredReplay>({
    max: 128,
    ignoreFetchAbort: true,
    fetchMethod: (_, __, { context: replay }) => parentOf(database, replay.unit),
  });

  async function playBaseline(run: PlayingRun, number: number): Promise<void> {
    const { gameId, status } = await gameOf(database, run, number);
    if (status !== "waiting") return;
    const { deal, cast } = tableAt(run, number);
    const branch = branchName(number);
    const asker = line.asker({ branch, journal: await journals.open(run.id, branch), urgent: true });
    const agent = agentFor(run.spec, deal, asker, cast);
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
    const { deal } = tableAt((await runById(database, parentId as string)) as PlayingRun, unit.gameNumber);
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

  async function performTask(run: RunOf<TaskKind>, number: number): Promise<void> {
    const task = await findTask(database, run.id, number);
    if (task?.status !== "waiting") return;
    const asker = line.asker({ branch: task.name, journal: await journals.open(run.id, task.name), urgent: false });
    await saveTask(database, run.id, number, await PERFORM[run.kind](context, run, task, asker));
  }

  return (job) => {
    if (job.kind === "replay") return playOneReplay(job.replayId);
    return job.kind === "task"
      ? performTask(run as RunOf<TaskKind>, job.number)
      : playBaseline(run as PlayingRun, job.number);
  };
}
