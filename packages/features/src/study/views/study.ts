import { CONTROL, lenderOf, levelOf, measuredIn, nounsOf, POSITIVE_CONTROL, type StudySpec } from "@ceteris/experiment";
import type { Activity } from "@ceteris/models";
import { progressOf, spendOf, stateOf } from "@ceteris/runner";
import {
  armTotals,
  baselineTotals,
  countItems,
  type Database,
  findRun,
  type Run,
  type Tally,
  tallyRun,
  withItems,
} from "@ceteris/store";
import { armOf } from "@ceteris/wording";
import { manipulationCheck } from "../manipulation-check";
import type { ArmCheck, StudyResult, StudySummary } from "../replies";
import { settingsNotes } from "../report/settings";
import { copiesIn } from "./copies";
import { deletedNotes, notesOf } from "./notes";
import { uncheckedNotes } from "./notes-checks";
import { departureOf, isHidden, planOf, resultsOf } from "./results";
import { sentInStudy } from "./sent";

export function summaryOf(run: Run<StudySpec>, tally: Tally, activity: Activity | null): StudySummary {
  const { scene, games } = run.spec;
  const { count, clusters = games } = run.itemCount ?? countItems(run.spec);
  return {
    id: run.id,
    study: run.name,
    ...stateOf(run),
    archived: run.archived,
    createdAt: run.createdAt.toISOString(),
    finishedAt: run.finishedAt?.toISOString() ?? null,
    spec: withItems(run.spec, []),
    counts: {
      games: Math.min(clusters, tally.gamesDone),
      ...(scene && { items: count }),
      units: tally.units,
      replays: tally.replaysDone,
      modelCalls: run.calls,
      invalidAnswers: run.invalidAnswers,
    },
    callsPerReplay: tally.replaysDone > 0 ? tally.callsOfDoneReplays / tally.replaysDone : null,
    progress: progressOf(run, tally, activity),
    spend: spendOf(run),
  };
}

export async function resultOf(
  database: Database,
  run: Run<StudySpec>,
  activity: Activity | null,
): Promise<StudyResult> {
  const tally = await tallyRun(database, run.id);
  const hidden = isHidden(run);
  const results = hidden ? undefined : await resultsOf(database, run);
  const none = {
    level: levelOf(run.spec),
    verdicts: [],
    effectsByLevel: [],
    moderations: [],
    positiveControls: [],
    nullControls: [],
  };
  const [conclusions = none, sent] = await Promise.all([
    results?.conclusions(database),
    // It reads every call, which is too much for each refresh of a study in progress.
    hidden && run.status === "running" ? [] : sentInStudy(database, run),
  ]);
  const { pooledModels: _, ...analysis } = (await results?.analyze()) ?? { control: {}, effects: [] };
  const checked = results ? await manipulationCheck(database, run, results.basis) : [];
  const summary = summaryOf(run, tally, activity);
  const copies = results?.copies ?? (await copiesIn(database, run));
  return {
    ...summary,
    counts: { ...summary.counts, ...copies },
    hidden,
    plan: planOf(run),
    looks: run.looks,
    exploratory: departureOf(run) !== null,
    notes: [
      ...notesOf(run, tally, conclusions, analysis.effects, copies),
      ...uncheckedNotes(run, checked),
      ...settingsNotes(run.spec, sent),
      ...(await deletedNotes(database, run)),
    ],
    sent,
    ...analysis,
    ...conclusions,
    manipulations: checked.map(({ arm, delivered, passed, reason }) => ({ arm, delivered, passed, reason })),
  };
}

export async function checksOf(database: Database, run: Run<StudySpec>): Promise<ArmCheck[]> {
  const arms = run.spec.arms.map(armOf);
  const { rows } = await resultsOf(database, run);
  const totals = await armTotals(database, run.id, [
    ...arms.map(({ name }) => name),
    ...(run.spec.positiveControl > 0 ? [POSITIVE_CONTROL] : []),
    CONTROL,
  ]);
  const checks = totals.map((total, index) => {
    const own = rows.filter(({ arm }) => arm === total.arm);
    const missing = measuredIn(run.spec).map(({ name }) => [
      name,
      own.filter(({ outcomes }) => (outcomes[name] ?? null) === null).length,
    ]);
    return { ...total, caution: arms[index]?.caution ?? null, missing: Object.fromEntries(missing) };
  });
  const name = lenderOf(run.spec);
  const lender = name ? await findRun(database, { name }) : null;
  const baseline = await baselineTotals(database, lender ? [run.id, lender.id] : [run.id], run.spec.games);
  const none = { replays: 0, unitsLeftOut: 0, rewrites: 0, fallbacks: 0, tokensChanged: null, rerun: 0, failed: 0 };
  const arm = `baseline ${nounsOf(run.spec).item}s`;
  return baseline.calls > 0 ? [...checks, { arm, ...none, ...baseline, caution: null, missing: {} }] : checks;
}
