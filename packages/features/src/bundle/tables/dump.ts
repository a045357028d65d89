import type { BundledTable, Row } from "@ceteris/runner";
import type { Database, StoredPrompt } from "@ceteris/store";
import { CALLS } from "./journal-tables";
import { featureTables } from "./tables";

const CALLS_A_PAGE = 2000;
/** A source is a game or a replay. */
const OWNERS_A_PAGE: Record<string, number> = {
  runs: 1,
  games: 20,
  units: 1000,
  replays: 100,
  sources: 50,
  passages: 2000,
};

// The embedded database gathers no statistics, and without them would sort all of a run's calls for every page.
const SETTINGS = `SET LOCAL enable_sort = off; SET LOCAL jit = off; SET LOCAL extra_float_digits = 1; SET LOCAL timezone = 'UTC'`;
const JOB_COUNTS = `count(*), count(*) FILTER (WHERE status = 'done'), count(*) FILTER (WHERE status = 'failed'), sum(failures)`;
const FAMILY = "(SELECT id FROM runs WHERE id = $1 OR parent_id = $1)";

/** Where a game, unit or replay stands in its study. */
export interface Label {
  run: string;
  game_number: number;
  unit: string | null;
  arm: string | null;
  replicate: number | null;
  model: string | null;
  condition: string | null;
}

/** `lines` are Postgres's own JSON, which keeps a `json` column's text and a float's digits. `rows` are those, parsed. */
export interface DumpedPage {
  lines: string[];
  rows: Row[];
}

export interface Dump {
  /** By id. */
  labels: ReadonlyMap<string, Label>;
  /** Each page is a short query of its own, so that other work goes on. Tables must be read in their order. */
  pages(table: BundledTable): AsyncGenerator<DumpedPage>;
  /** Whether the run has changed since the dump began, in which case its pages may disagree. */
  isStale(): Promise<boolean>;
}

/** The SQL that finds the rows of a feature's table which belong to the run `r`. */
function rowsOf({ name, foundBy: [column, owner] }: BundledTable): string {
  const above = featureTables().find((table) => table.name === owner);
  return `FROM ${name} WHERE ${column} IN (${above ? `SELECT id ${rowsOf(above)}` : "r.id"})`;
}

/** Every write to a run moves one of these. A look or a move to the archive touches no other table. */
async function stateOf({ query }: Database, runId: string): Promise<string> {
  const hashes = featureTables().map(
    (table) => `(SELECT sum(hashtextextended(${table.name}::text, 0))::text ${rowsOf(table)})`,
  );
  const rows = await query(
    `SELECT to_jsonb(r) - 'looks' - 'archived' AS run,
       (SELECT ARRAY[${JOB_COUNTS}] FROM replays WHERE run_id = r.id) AS replays,
       (SELECT ARRAY[${JOB_COUNTS}, sum(rounds)]
        FROM run_games JOIN games g ON g.id = game_id WHERE run_id = r.id) AS games,
       (SELECT ARRAY[${JOB_COUNTS}] FROM tasks WHERE run_id = r.id) AS tasks,
       json_build_array(${hashes.join(", ")}) AS others
     FROM runs r WHERE id IN ${FAMILY} ORDER BY id`,
    [runId],
  );
  return JSON.stringify(rows);
}

async function labelsOf({ query }: Database, runId: string): Promise<(Label & { id: string; owner: string })[]> {
  return query(
    `SELECT x.id, owner, r.name AS run, game_number, unit, arm, replicate, model, condition FROM (
       SELECT game_id AS id, 'games' AS owner, run_id, number AS game_number, -1 AS round, NULL AS unit, NULL AS arm, NULL::int AS replicate, NULL AS model, NULL AS condition
       FROM run_games WHERE run_id IN ${FAMILY}
       UNION ALL SELECT id, 'units', run_id, game_number, round, name, NULL, NULL, NULL, NULL FROM units WHERE run_id IN ${FAMILY}
       UNION ALL SELECT p.id, 'replays', p.run_id, game_number, round, name, arm, replicate, nullif(listener, ''), nullif(condition, '')
       FROM replays p JOIN units u ON u.id = p.unit_id WHERE p.run_id IN ${FAMILY}
     ) x JOIN runs r ON r.id = run_id
     ORDER BY r.id <> $1, r.id, game_number, round, unit COLLATE "C", arm COLLATE "C", replicate, model COLLATE "C", condition COLLATE "C"`,
    [runId],
  );
}

/** Reads all that belongs to a run and to those made from it. */
export async function openDump(database: Database, runId: string): Promise<Dump> {
  const state = await stateOf(database, runId);
  const runs = await database.query<{ id: string }>(`SELECT id FROM ${FAMILY} f ORDER BY id <> $1, id`, [runId]);
  const labels = await labelsOf(database, runId);
  const featureIds = new Map(featureTables().map(({ name }) => [name, [] as string[]]));
  const passages = new Set<string>();

  function idsOf(owner: string): string[] {
    if (owner === "runs") return runs.map(({ id }) => id);
    if (owner === "passages") return [...passages].sort();
    const kinds = owner === "sources" ? ["games", "replays"] : [owner];
    return [...new Set(labels.filter((label) => kinds.includes(label.owner)).map(({ id }) => id))];
  }

  async function page(sql: string, params: unknown[]): Promise<DumpedPage> {
    const found = await database.transaction(async (query) => {
      await query(SETTINGS);
      return query<{ line: string }>(sql, params);
    });
    // In JSON a raw line break can only be white space.
    const lines = found.map(({ line }) => line.replace(/[\r\n]/g, " "));
    return { lines, rows: lines.map((line) => JSON.parse(line)) };
  }

  async function* callsOf(id: string): AsyncGenerator<DumpedPage> {
    for (let last: Row | undefined; ; ) {
      const found = await page(
        `SELECT row_to_json(t)::text AS line FROM calls t WHERE run_id = $1
         ${last ? `AND (${CALLS.order}) > ($2, $3, $4, $5, $6)` : ""} ORDER BY ${CALLS.order} LIMIT ${CALLS_A_PAGE}`,
        last ? [id, last.branch, last.step, last.seat, last.path, last.copy] : [id],
      );
      for (const { prompt } of found.rows) {
        for (const { parts } of prompt as StoredPrompt) for (const id of parts) passages.add(id);
      }
      yield found;
      if (found.rows.length < CALLS_A_PAGE) return;
      last = found.rows.at(-1);
    }
  }

  async function* pages(table: BundledTable): AsyncGenerator<DumpedPage> {
    const [column, owner] = table.foundBy;
    const ids = featureIds.get(owner) ?? idsOf(owner);
    if (table === CALLS) {
      for (const id of ids) yield* callsOf(id);
      return;
    }
    const sql = `SELECT line FROM unnest($1::${owner === "passages" ? "text" : "uuid"}[]) owner(id), LATERAL (
      SELECT row_to_json(t)::text AS line FROM ${table.name} t WHERE t.${column} = owner.id ORDER BY ${table.order ?? column} OFFSET 0) found`;
    const size = OWNERS_A_PAGE[owner] ?? 1;
    for (let at = 0; at < ids.length; at += size) {
      const found = await page(sql, [ids.slice(at, at + size)]);
      for (const { id } of found.rows) featureIds.get(table.name)?.push(id as string);
      const sealed = await table.secrets?.seal(database, found.rows);
      yield sealed ? { lines: sealed.map((row) => JSON.stringify(row)), rows: sealed } : found;
    }
  }

  return {
    labels: new Map(labels.map(({ id, owner: _, ...label }) => [id, label])),
    pages,
    isStale: async () => (await stateOf(database, runId)) !== state,
  };
}
