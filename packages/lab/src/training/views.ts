import { join } from "node:path";
import { findTask } from "@ceteris/store/tables";
import { type Entries, loadEntries } from "@ceteris/store/training";
import { type Curve, methodOf, type Outcome, type Recipe, type Sample } from "@ceteris/study/training";
import type { RunState } from "../api/replies";
import type { Services } from "../api/route";
import { taskRunOf } from "../views/run";
import { folderOf, holdsAdapter, type Training } from "./folders";

const SAMPLES_SHOWN = 20;

export interface TrainingSummary {
  name: string;
  run: RunState;
  recipe: Recipe;
  step: number;
  steps: number;
  activity: Entries["activity"] | null;
  /** Null until the run is done. */
  outcome: Outcome | null;
  /** The trained adapter's folder, once there is one. */
  adapter: string | null;
}

export interface TrainingDetail extends TrainingSummary {
  curves: readonly Curve[];
  metrics: { step: number; values: Entries["metrics"] }[];
  /** The latest. */
  samples: (Sample & { step: number })[];
}

export async function summaryOf(services: Services, run: Training): Promise<TrainingSummary> {
  const { env, database } = services;
  const { recipe } = run.spec;
  const task = await findTask(database, run.id, 1);
  const [last] = await loadEntries(database, run.id, "metrics", 1);
  const [activity] = await loadEntries(database, run.id, "activity");
  const adapter = join(folderOf(env, run), "adapter");
  const outcome = (task?.output ?? null) as Outcome | null;
  return {
    name: recipe.name,
    run: await taskRunOf(services, run),
    recipe,
    step: outcome?.steps ?? last?.step ?? 0,
    steps: outcome?.steps ?? methodOf(recipe).steps(recipe),
    activity: outcome ? null : (activity?.data ?? null),
    outcome,
    adapter: outcome && holdsAdapter(adapter) ? adapter : null,
  };
}

export async function detailOf(services: Services, run: Training): Promise<TrainingDetail> {
  const metrics = await loadEntries(services.database, run.id, "metrics");
  const samples = await loadEntries(services.database, run.id, "sample", SAMPLES_SHOWN);
  return {
    ...(await summaryOf(services, run)),
    curves: methodOf(run.spec.recipe).curves,
    metrics: metrics.map(({ step, data }) => ({ step, values: data })),
    samples: samples.map(({ step, data }) => ({ step, ...data })),
  };
}
