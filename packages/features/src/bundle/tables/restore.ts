import { join } from "node:path";
import { isObject } from "@ceteris/experiment";
import { InputError } from "@ceteris/input";
import type { BundledTable, Row } from "@ceteris/runner";
import { type Database, isBadRow, type Query, reasonOf, storableJson } from "@ceteris/store";
import { tablesIn, upToDate } from "../earlier-formats";
import { lineBatches } from "../files";
import { tablePath } from "../layout";
import type { VerifiedBundle } from "../verify";
import { checkNothingNew, gameOfRow, nameHere, sharedGames } from "./already-here";
import { Membership } from "./membership";
import { GAMES } from "./play-tables";
import { shapeCheck } from "./row-shape";
import { checkRun, onArrival } from "./run-rows";
import { ITEMS, RUNS } from "./run-tables";
import { bundledTables } from "./tables";

function fileOf({ folder }: VerifiedBundle, table: BundledTable): string {
  return join(folder, tablePath(table, "jsonl"));
}

/** A table's rows as lines of JSON, in the newest format. */
async function* batchesOf(bundle: VerifiedBundle, table: BundledTable): AsyncGenerator<string[]> {
  const { folder, manifest } = bundle;
  if (!tablesIn(manifest).includes(table)) return;
  const path = tablePath(table, "jsonl");
  let rows = 0;
  for await (const lines of lineBatches(folder, path)) {
    rows += lines.length;
    yield upToDate(lines, table, manifest);
  }
  const listed = manifest.files[path]?.rows;
  if (rows !== listed)
    throw new InputError(`${join(folder, path)}: it has ${rows} rows, and the manifest says ${listed}.`);
}

async function* checkedBatches(
  bundle: VerifiedBundle,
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
    if (isObject(row) && table.secrets) row = table.secrets.unseal(row);
    const fault = isObject(row) ? (checkShape(row) ?? membership.admit(table, row)) : "it is not a JSON object";
    if (fault) throw new InputError(`${fileOf(bundle, table)}, line ${number}: ${fault}.`);
    return row as Row;
  };
  for await (const lines of batchesOf(bundle, table)) {
    const rows = lines.map(rowOf);
    yield { lines: table.secrets ? rows.map(storableJson) : lines, rows };
  }
  const missing = membership.missingFrom(table);
  if (missing) throw new InputError(`${fileOf(bundle, table)}: ${missing}.`);
}

async function readRuns(bundle: VerifiedBundle): Promise<Row[]> {
  const runs: Row[] = [];
  const membership = new Membership();
  for await (const { rows } of checkedBatches(bundle, RUNS, membership)) runs.push(...rows);
  if (runs.length === 0) throw new InputError(`${fileOf(bundle, RUNS)}: it holds no run.`);
  const items = new Map(runs.map(({ id }) => [id, [] as unknown[]]));
  for await (const { rows } of checkedBatches(bundle, ITEMS, membership))
    for (const { run_id, fields } of rows) items.get(run_id)?.push(fields);
  return runs.map((run, index) => {
    const parentId = index === 0 ? null : (runs[0]?.id as string);
    return checkRun(run, items.get(run.id) ?? [], parentId, () => `${fileOf(bundle, RUNS)}, line ${index + 1}`);
  });
}

/** Names the file when Postgres won't take one of its rows. */
async function reading(file: string, work: Promise<void>): Promise<void> {
  try {
    await work;
  } catch (error) {
    if (!isBadRow(error)) throw error;
    throw new InputError(`${file}: the database refused a row: ${reasonOf(error)}.`);
  }
}

/** Postgres reads the lines as they are, so that `json` columns keep their text and floats their digits. */
async function insert(query: Query, { name }: BundledTable, lines: readonly string[]): Promise<void> {
  const shared = name === "passages" ? "ON CONFLICT DO NOTHING" : "";
  await query(`INSERT INTO ${name} SELECT * FROM json_populate_recordset(NULL::${name}, $1::json) ${shared}`, [
    `[${lines.join(",")}]`,
  ]);
}

async function addTables(query: Query, bundle: VerifiedBundle, runs: readonly Row[]): Promise<void> {
  const membership = new Membership();
  const shared = new Set<unknown>();
  async function add(table: BundledTable, lines: string[], rows: Row[]): Promise<void> {
    if (table === GAMES) for (const id of await sharedGames(query, fileOf(bundle, GAMES), lines)) shared.add(id);
    const unknown = lines.filter((_, index) => !shared.has(gameOfRow(table, rows[index] as Row)));
    await insert(query, table, unknown);
  }
  await reading(fileOf(bundle, RUNS), insert(query, RUNS, runs.map(storableJson)));
  for (const table of bundledTables()) {
    for await (const { lines, rows } of checkedBatches(bundle, table, membership)) {
      if (table !== RUNS) await reading(fileOf(bundle, table), add(table, lines, rows));
    }
  }
}

/** Adds a bundle's runs, all or nothing, the first under `newName` if there is one, unless they are here. */
export async function restoreRuns(
  database: Database,
  bundle: VerifiedBundle,
  newName?: string,
): Promise<{ id: string; added: boolean }> {
  const runs = onArrival(await readRuns(bundle), newName);
  const added = await database.transaction(async (query) => {
    // On a server, two imports of one bundle take turns, and the second finds the first's study.
    await query("SELECT pg_advisory_xact_lock(hashtext('ceteris import'))");
    const name = await nameHere(query, runs);
    if (name === undefined) await addTables(query, bundle, runs);
    else
      for (const table of bundledTables().filter(({ growth }) => growth)) {
        for await (const lines of batchesOf(bundle, table))
          await reading(fileOf(bundle, table), checkNothingNew(query, name, table, lines));
      }
    return name === undefined;
  });
  return { id: runs[0]?.id as string, added };
}
