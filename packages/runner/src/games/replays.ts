import { setImmediate as nextTurn } from "node:timers/promises";
import { allOrFail } from "@ceteris/agents";
import type { Transcript } from "@ceteris/engine";
import { type Askers, branchName, type Replayed } from "@ceteris/experiment";
import { type BranchJournal, replaysOfJob, type StoredReplay, saveReplay } from "@ceteris/store";
import { LRUCache } from "lru-cache";
import type { RunSession } from "../run-kind";
import { parentOf } from "../runs/lookup";

/** Plays the waiting replays of one job: one under each condition. */
export type PlayReplays = (
  waiting: [StoredReplay, ...StoredReplay[]],
  parent: Transcript,
  askers: Askers,
) => Promise<Replayed>[];

/** Loads what a replay job needs, has it played, and stores it. */
export function replayPerformer(
  { context: { database, journals }, run, models, inTurn }: RunSession,
  play: PlayReplays,
  onSaved?: (replay: StoredReplay, replayed: Replayed) => void,
): (id: string) => Promise<void> {
  // Keyed by round too, since a baseline grows while its first replays run.
  const parents = new LRUCache<string, Transcript, StoredReplay>({
    max: 256,
    ignoreFetchAbort: true,
    fetchMethod: (_, __, { context: replay }) => parentOf(database, replay.unit),
  });

  let lastStart = Promise.resolve();

  return async (id) => {
    const group = await replaysOfJob(database, id);
    const [first, ...others] = group.filter(({ status }) => status === "waiting");
    if (!first) return;
    const waiting: Parameters<PlayReplays>[0] = [first, ...others];
    const { unit, arm, replicate } = first;
    const shared = branchName(unit.gameNumber, { unit: unit.name, arm, replicate });
    const branchOf = (replay: StoredReplay): string => branchName(unit.gameNumber, { ...replay, unit: unit.name });
    const branches = [...new Set([shared, ...waiting.map(branchOf)])];
    const [parent, ...opened] = await Promise.all([
      parents.forceFetch(`${unit.gameId} ${unit.round}`, { context: first }),
      ...branches.map((branch) => journals.open(run.id, branch, { runAhead: true })),
    ]);
    const journalOf = (branch: string): BranchJournal => opened[branches.indexOf(branch)] as BranchJournal;
    const playing = await inTurn(async () => {
      // A simulated replay waits for nothing, so requests and the database get a turn between one and the next.
      lastStart = lastStart.then(() => nextTurn());
      await lastStart;
      const each = play(waiting, parent, (branch, stepsLeft) =>
        models.asker({ branch, journal: journalOf(branch), urgent: false, stepsLeft }),
      );
      await Promise.allSettled(each);
      return each;
    });
    await allOrFail(opened.map((journal) => journal.stored()));
    await allOrFail(
      waiting.map(async (replay, index) => {
        const replayed = (await playing[index]) as Replayed;
        // The calls that the conditions share are counted once, with the first.
        const counted = [...new Set([branchOf(replay), ...(replay === group[0] ? [shared] : [])])];
        const totals = counted.map((branch) => journalOf(branch).totals());
        const total = (key: keyof (typeof totals)[number]): number => totals.reduce((sum, each) => sum + each[key], 0);
        await saveReplay(database, replay, replayed, {
          calls: total("calls"),
          invalidAnswers: total("invalidAnswers"),
        });
        onSaved?.(replay, replayed);
      }),
    );
  };
}
