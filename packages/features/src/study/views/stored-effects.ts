import { basename } from "node:path";
import type { Effect, StudySpec } from "@ceteris/experiment";
import { runById, VERSION } from "@ceteris/runner";
import { type Database, effectRows, type Run, storableJson } from "@ceteris/store";
import { resultsOf } from "./results";

/** The build names this file by a hash of its code and of all that it imports, so any change of the analysis shows. */
const CODE = `${VERSION} ${basename(import.meta.filename)}`;

/** Makes the table `effects` hold what the pages show, for one study or for all, whichever release wrote it. */
export async function refreshEffects(database: Database, id?: string): Promise<void> {
  const stale = await database.query<{ id: string }>(
    `SELECT id FROM runs WHERE kind = 'study' AND status = 'done' AND id = coalesce($2::uuid, id)
     AND NOT EXISTS (SELECT FROM effect_bases WHERE run_id = id AND basis = $1)`,
    [CODE, id ?? null],
  );
  for (const each of stale) {
    const run = await runById<StudySpec>(database, each.id);
    const { effects } = await (await resultsOf(database, run)).analyze();
    await replaceEffects(database, run, effects);
  }
}

/** Does nothing if the study has been reopened or extended since it had `games`. */
async function replaceEffects(
  { query }: Database,
  { id, spec: { games } }: Run<StudySpec>,
  effects: readonly Effect[],
): Promise<void> {
  const columns = "is_primary, estimate, ci_low, ci_high, bootstrap_low, bootstrap_high, p, p_holm, games, units";
  await query(
    `WITH done AS (SELECT id FROM runs WHERE id = $1 AND status = 'done' AND (spec->>'games')::int = $2 FOR SHARE),
     given AS (SELECT given.* FROM json_populate_recordset(NULL::effects, $3::json) given, done),
     gone AS (DELETE FROM effects USING done WHERE run_id = done.id
       AND (contrast, outcome, model) NOT IN (SELECT contrast, outcome, model FROM given)),
     kept AS (INSERT INTO effects SELECT * FROM given ON CONFLICT (run_id, contrast, outcome, model)
       DO UPDATE SET (${columns}) = (${columns.replace(/\w+/g, "excluded.$&")}))
     INSERT INTO effect_bases SELECT id, $4 FROM done ON CONFLICT (run_id) DO UPDATE SET basis = $4`,
    [id, games, storableJson(effectRows(id, effects)), CODE],
  );
}
