import { type BundledTable, RUN_ID } from "@ceteris/runner";
import { type Database, storableJson } from "@ceteris/store";
import { z } from "zod";
import { sampleSchema } from "./method";
import { drawnSchema } from "./refiner/outcome";

/** What a training run reports, by kind. It has one of each kind for a step, and its activity is kept at step 0. */
export const entriesSchema = z.object({
  metrics: z.record(z.string(), z.number().nullable()),
  sample: sampleSchema,
  candidates: drawnSchema.describe("A refiner keeps these under the number of their turn, in place of a step."),
  /** `refused` is set when the recipe, the model or the machine stopped the run. */
  activity: z.object({ text: z.string(), refused: z.literal(true).optional() }),
});
export type Entries = z.output<typeof entriesSchema>;

export const ENTRIES_TABLE: BundledTable = {
  name: "training_entries",
  meaning: "What a training run reported. Its weights are in no bundle.",
  foundBy: ["run_id", "runs"],
  order: 'kind COLLATE "C", step',
  growth: ["training steps", "here.run_id = given.run_id AND here.kind = given.kind AND here.step = given.step"],
  columns: {
    run_id: RUN_ID,
    kind: ["text", "metrics, sample, candidates or activity."],
    step: ["int", "The step of training. For candidates, the number of their turn."],
    data: ["json", "What was reported."],
  },
};

export async function saveEntry<Kind extends keyof Entries>(
  { query }: Database,
  runId: string,
  kind: Kind,
  step: number,
  data: Entries[Kind],
): Promise<void> {
  await query(
    `INSERT INTO training_entries (run_id, kind, step, data) VALUES ($1, $2, $3, $4)
     ON CONFLICT (run_id, kind, step) DO UPDATE SET data = excluded.data`,
    [runId, kind, step, storableJson(data)],
  );
}

/** In the order of their steps. With `latest`, only so many from the end. */
export async function loadEntries<Kind extends keyof Entries>(
  { query }: Database,
  runId: string,
  kind: Kind,
  latest: number | null = null,
): Promise<{ step: number; data: Entries[Kind] }[]> {
  const rows = await query<{ step: number; data: Entries[Kind] }>(
    "SELECT step, data FROM training_entries WHERE run_id = $1 AND kind = $2 ORDER BY step DESC LIMIT $3",
    [runId, kind, latest],
  );
  return rows.reverse();
}

export async function findEntry<Kind extends keyof Entries>(
  { query }: Database,
  runId: string,
  kind: Kind,
  step: number,
): Promise<Entries[Kind] | null> {
  const sql = "SELECT data FROM training_entries WHERE run_id = $1 AND kind = $2 AND step = $3";
  return (await query<{ data: Entries[Kind] }>(sql, [runId, kind, step]))[0]?.data ?? null;
}

/** The steps after a checkpoint were lost with the process that made them. */
export async function dropEntriesAfter({ query }: Database, runId: string, step: number): Promise<void> {
  await query("DELETE FROM training_entries WHERE run_id = $1 AND step > $2 AND kind <> 'candidates'", [runId, step]);
}
