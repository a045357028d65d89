import type { Activity } from "@ceteris/models";
import type { Database } from "@ceteris/store";
import { armTotals, type RunOf, type Tally, tallyRun } from "@ceteris/store/tables";
import { CONTROL, outcomesOf } from "@ceteris/study";
import { armOf } from "@ceteris/wording";
import type { ArmCheck, StudyResult, StudySummary } from "../api/replies";
import { notesOf } from "./notes";
import { progressOf, spendOf, stateOf } from "./progress";
import { isHidden, resultsOf } from "./results";

export function summaryOf(run: RunOf<"study">, tally: Tally, activity: Activity | null): StudySummary {
  return {
    study: run.name,
    ...stateOf(run),
    archived: run.archived,
    createdAt: run.createdAt.toISOString(),
    finishedAt: run.finishedAt?.toISOString() ?? null,
    spec: run.spec,
    counts: {
      games: tally.gamesDone,
      units: tally.units,
      replays: tally.replaysDone,
      modelCalls: run.calls,
      invalidAnswers: run.invalidAnswers,
    },
    progress: progressOf(run, tally, activity),
    spend: spendOf(run),
  };
}

export async function resultOf(
  database: Database,
  run: RunOf<"study">,
  activity: Activity | null,
): Promise<StudyResult> {
  const tally = await tallyRun(database, run.id);
  const hidden = isHidden(run);
  const { control, effects } = hidden ? { control: {}, effects: [] } : (await resultsOf(database, run)).analysis();
  return { ...summaryOf(run, tally, activity), hidden, looks: run.looks, notes: notesOf(run, tally), control, effects };
}

export async function checksOf(database: Database, run: RunOf<"study">): Promise<ArmCheck[]> {
  const arms = run.spec.arms.map(armOf);
  const { rows } = await resultsOf(database, run);
  const totals = await armTotals(database, run.id, [...arms.map(({ name }) => name), CONTROL]);
  return totals.map((total, index) => {
    const own = rows.filter(({ arm }) => arm === total.arm);
    const missing = outcomesOf(run.spec.game).map(({ name }) => [
      name,
      own.filter(({ outcomes }) => (outcomes[name] ?? null) === null).length,
    ]);
    return { ...total, caution: arms[index]?.caution ?? null, missing: Object.fromEntries(missing) };
  });
}
