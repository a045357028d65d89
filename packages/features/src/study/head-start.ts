// A replay is stored, and queued, once its baseline has played the whole round. But its calls depend on nothing after its
// fork. So while the provider has room they are made early, and the replay's job later finds them in the journal.

import { allOrFail } from "@ceteris/agents";
import type { Transcript } from "@ceteris/engine";
import {
  type Assignment,
  conditionsOf,
  type PlannedUnit,
  type RoundPlanner,
  replayConditions,
  type StudySpec,
} from "@ceteris/experiment";
import { type Asker, StoppedError } from "@ceteris/models";
import type { RoundHooks, RunSession } from "@ceteris/runner";

export function headStart(
  { run: { spec }, models, inTurn, askerFor }: RunSession<StudySpec>,
  number: number,
  plan: RoundPlanner,
): RoundHooks {
  const begun = new Set<string>();
  const work: Promise<unknown>[] = [];
  let stopped = false;

  /** A fault is left for the job to meet, and to report. */
  function track(piece: Promise<unknown>): Promise<unknown> {
    const settled = piece.catch(() => {});
    work.push(settled);
    return settled;
  }

  function askers(branch: string): Asker {
    const { ask } = askerFor(branch);
    return { ask: (question) => (stopped ? Promise.reject(new StoppedError("Its job goes on.")) : ask(question)) };
  }

  async function play(baseline: Transcript, unit: PlannedUnit, assignment: Assignment): Promise<void> {
    if (stopped) return;
    await Promise.allSettled(replayConditions(spec, number, baseline, unit, assignment, conditionsOf(spec), askers));
  }

  async function begin(baseline: Transcript): Promise<void> {
    const units = await plan.soFar(baseline);
    for (const unit of units) {
      if (begun.has(unit.name)) continue;
      begun.add(unit.name);
      for (const assignment of unit.replays) void inTurn(() => track(play(baseline, unit, assignment)));
    }
    await allOrFail(units.flatMap(({ reasons }) => reasons));
  }

  return {
    units: plan.whole,
    offer({ transcript: baseline }): void {
      if (!baseline.steps.at(-1)?.forkable) return;
      const { inFlight, waiting, limit } = models.activity();
      if (inFlight + waiting < limit) void track(begin(baseline));
    },
    // Once no call is under way, no job can pay for one a second time.
    async stop(): Promise<void> {
      stopped = true;
      await Promise.all(work);
    },
  };
}
