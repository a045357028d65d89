import { errorCode, InputError } from "@ceteris/models";
import { quote } from "@ceteris/study";
import type { Query } from "../database/connections";
import { reasonOf } from "../database/faults";
import { storableJson } from "../database/insert-rows";
import type { Database } from "../database/open";
import { Membership } from "./membership";
import { isObject, shapeCheck } from "./row-shape";
import { checkRun } from "./run-rows";
import { RUNS } from "./run-tables";
import type { BundledTable, Row } from "./table";
import { BUNDLED_TABLES } from "./tables";

const ARRIVAL = "It was unfinished when it was exported.";
/** Postgres's classes of error for a value or a row that it won't take, and for one beyond its limits. */
const BAD_ROW = /^(22|23|54)\w{3}$/;

/** A bundle's tables, as lines of JSON. */
export interface TableSource {
  /** For messages. */
  fileOf(table: BundledTable): string;
  /** It may be asked for a table more than once. */
  batches(table: BundledTable): AsyncIterable<string[]>;
}

export interface Restored {
  id: string;
  /** False if the study was here already, in which case nothing changed. */
  added: boolean;
}

async function* checkedBatches(
  source: TableSource,
  table: BundledTable,
  membership: Membership,
): AsyncGenerator<{ lines: string[]; rows: Row[] }> {
  const checkShape = shapeCheck(table);
  let number = 0;
  const rowOf = (line: string): Row => {
    number += 1;
    let row: unknown;
    try {
      row = JSON.parse(line);
    } catch {
      row = undefined;
    }
    const fault = isObject(row) ? (checkShape(row) ?? membership.admit(table, row)) : "it is not a JSON object";
    if (fault) throw new InputError(`${source.fileOf(table)}, line ${number}: ${fault}.`);
    return row as Row;
  };
  for await (const lines of source.batches(table)) yield { lines, rows: lines.map(rowOf) };
  const missing = membership.missingFrom(table);
  if (missing) throw new InputError(`${source.fileOf(table)}: ${missing}.`);
}

async function readRuns(source: TableSource): Promise<[study: Row, ...whatIfs: Row[]]> {
  const runs: Row[] = [];
  for await (const { rows } of checkedBatches(source, RUNS, new Membership())) runs.push(...rows);
  const [study, ...whatIfs] = runs;
  if (!study) throw new InputError(`${source.fileOf(RUNS)}: it holds no study.`);
  for (const [index, run] of runs.entries()) {
    checkRun(run, index === 0 ? null : (study.id as string), () => `${source.fileOf(RUNS)}, line ${index + 1}`);
  }
  return [study, ...whatIfs];
}

/** Whether the study is here, and has got at least as far as in the bundle. Throws if there is no room for it. */
async function isHere(query: Query, runs: readonly Row[], name: string): Promise<boolean> {
  const known = await query<{ id: string; name: string; calls: number }>(
    "SELECT id, name, calls FROM runs WHERE id = ANY($1) OR name = $2",
    [runs.map(({ id }) => id), name],
  );
  const same = known.find(({ id }) => id === runs[0]?.id);
  if (!same && known.some((run) => run.name === name))
    throw new InputError(`A different study named ${quote(name)} is here already. Import this one with --as NAME.`);
  if (!same) return false;
  if (runs.every(({ id, calls }) => known.some((run) => run.id === id && run.calls >= (calls as number)))) return true;
  throw new InputError(
    `This study is here already, as ${quote(same.name)}, but the bundle has calls or what-ifs that it lacks. ` +
      "The two can't be merged: import the bundle into another CETERIS_HOME or database.",
  );
}

/** Postgres reads the lines as they are, so that `json` columns keep their text and floats their digits. */
async function insert(query: Query, source: TableSource, table: BundledTable, lines: string[]): Promise<void> {
  const shared = table.name === "passages" ? "ON CONFLICT DO NOTHING" : "";
  try {
    await query(
      `INSERT INTO ${table.name} SELECT * FROM json_populate_recordset(NULL::${table.name}, $1::json) ${shared}`,
      [`[${lines.join(",")}]`],
    );
  } catch (error) {
    if (!BAD_ROW.test(String(errorCode(error)))) throw error;
    throw new InputError(`${source.fileOf(table)}: the database refused a row: ${reasonOf(error)}.`);
  }
}

/** Nothing may start spending by being imported. */
function onArrival(run: Row, name: string): Row {
  const spec = run.spec as Row;
  return {
    ...run,
    ...(run.status === "running" && { status: "paused", reason: ARRIVAL }),
    ...(run.kind === "study"
      ? { name, spec: { ...spec, name } }
      : { spec: { ...spec, edit: { ...(spec.edit as Row), study: name } } }),
  };
}

/** Adds a bundle's study and what-ifs, all or nothing, under `newName` if there is one. */
export async function restoreStudy(database: Database, source: TableSource, newName?: string): Promise<Restored> {
  const runs = await readRuns(source);
  const name = newName ?? (runs[0].name as string);
  const added = await database.transaction(async (query) => {
    // On a server, two imports of one bundle take turns, and the second finds the first's study.
    await query("SELECT pg_advisory_xact_lock(hashtext('ceteris import'))");
    if (await isHere(query, runs, name)) return false;
    const membership = new Membership();
    for (const table of BUNDLED_TABLES) {
      for await (const { lines, rows } of checkedBatches(source, table, membership)) {
        await insert(
          query,
          source,
          table,
          table === RUNS ? rows.map((run) => storableJson(onArrival(run, name))) : lines,
        );
      }
    }
    return true;
  });
  return { id: runs[0].id as string, added };
}
