import { eventsOf, type Transcript } from "@ceteris/engine";
import { CONTROL, EDITED, gameOf, measuredIn, votesAgainst, type WhatIfSpec } from "@ceteris/experiment";
import { unitInfoOf } from "@ceteris/features/study";
import type { Activity } from "@ceteris/models";
import { parentOf, progressOf, spendOf, stateOf } from "@ceteris/runner";
import { mean } from "@ceteris/stats";
import { type Database, findUnits, loadSegments, type Run, tallyRun, type UnitWithReplays } from "@ceteris/store";
import type { EditedAndControl, WhatIfDetail, WhatIfSummary } from "./replies";

export function whatIfSummaryOf(run: Run<WhatIfSpec>): WhatIfSummary {
  const { index: _, ...edit } = run.spec.edit;
  return { id: run.id, ...stateOf(run), createdAt: run.createdAt.toISOString(), ...edit };
}

const UNMEASURED: EditedAndControl = { control: null, edited: null };

function before(fork: number, { seats, steps, events, probes }: Transcript): Transcript {
  const earlier = ({ position }: { position: number }): boolean => position < fork;
  return {
    seats,
    steps: steps.slice(0, fork),
    events: events.filter(earlier),
    probes: probes.filter(earlier),
    result: null,
  };
}

export async function whatIfDetailOf(
  database: Database,
  run: Run<WhatIfSpec>,
  activity: Activity | null,
): Promise<WhatIfDetail> {
  const unit = (await findUnits(database, { runId: run.id }))[0] as UnitWithReplays;
  const baseline = await parentOf(database, unit);
  const replays = await loadSegments(database, run.id);
  const shift = (of: (replay: (typeof replays)[number]) => number | null | undefined): EditedAndControl => {
    const side = (arm: string): number | null =>
      mean(replays.flatMap((replay) => (replay.arm === arm ? (of(replay) ?? []) : [])));
    return { control: side(CONTROL), edited: side(EDITED) };
  };
  const { outcomes, primary } = gameOf(run.spec);
  const trust = outcomes.find(({ name }) => name === primary[0]);
  const { round, fork } = unit;
  const past = before(fork, baseline);
  const isOut = eventsOf(past.events, "removed").some(({ seat }) => seat === unit.speaker);
  const hasVoted = eventsOf(past.events, "voted").some((vote) => vote.round === round);
  /** Last words come after the vote. What was settled by then, or is about a speaker who is out, is no outcome of the edit. */
  function wasSettled(name: string): boolean {
    const outcome = outcomes.find((each) => each.name === name);
    const [value, ...others] = new Set(replays.flatMap((replay) => replay.outcomes?.[name] ?? []));
    if (!outcome || others.length > 0) return false;
    if (isOut && outcome.kind === "signed") return true;
    return hasVoted && value === outcome.compute({ replay: past, baseline, round, fork, speaker: unit.speaker });
  }
  // A scene has no votes, and its outcomes are about nobody in particular.
  const seats = (run.spec.scene ? [] : baseline.seats).map(({ seat, role }) => ({
    seat,
    role,
    votes: shift((replay) => votesAgainst(replay, round, seat)),
    trust: shift((replay) =>
      trust?.compute({ replay: { ...replay, seats: baseline.seats }, baseline, round, fork, speaker: seat }),
    ),
  }));
  return {
    ...whatIfSummaryOf(run),
    unit: unitInfoOf(unit),
    progress: progressOf(run, await tallyRun(database, run.id), activity),
    spend: spendOf(run),
    outcomes: measuredIn(run.spec).map((info) => ({
      ...info,
      ...(wasSettled(info.name) ? UNMEASURED : shift((replay) => replay.outcomes?.[info.name])),
    })),
    seats,
  };
}
