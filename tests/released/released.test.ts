// What the first release stored must open whole in every later one. make.mjs says how stored.json.br was made.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { openDatabase } from "@ceteris/store";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { api, read, restore, rowsOf } from "../bundle.fixture";
import { until } from "../ceteris.fixture";
import { afterFile, bareHome, inRepository, newFolder } from "../home.fixture";
import { testLab } from "../lab.fixture";
import { startStandIn } from "../stand-in/server";

const stored = JSON.parse(String(brotliDecompressSync(readFileSync(new URL("stored.json.br", import.meta.url)))));
const { _prisma_migrations: ledger, ...tables } = stored.tables;
const runs = JSON.parse(tables.runs);
const named = (name) => runs.find((run) => run.name === name);

const standIn = await startStandIn({ seed: "released" });
afterFile(() => standIn.close());
const env = { STANDIN_BASE_URL: standIn.url };

/** A home with that release's migrations and rows. Its ledger has their checksums, so an edited one is refused. */
async function releasedHome() {
  const [home, migrationsDir] = [bareHome(), newFolder()];
  for (const { migration_name: name } of JSON.parse(ledger))
    cpSync(inRepository(`prisma/migrations/${name}`), join(migrationsDir, name), { recursive: true });
  const database = await openDatabase({ home, migrationsDir });
  await database.transaction(async (query) => {
    // Foreign keys are not checked, so the tables can be filled in any order.
    await query("SET LOCAL session_replication_role = replica; DELETE FROM _prisma_migrations");
    for (const [name, rows] of Object.entries(stored.tables))
      await query(`INSERT INTO ${name} SELECT * FROM json_populate_recordset(NULL::${name}, $1::json)`, [rows]);
  });
  await database.close();
  return home;
}

function releasedBundle(name) {
  const folder = newFolder();
  for (const [path, bytes] of Object.entries(stored.bundles[name])) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes, "latin1");
  }
  return folder;
}

/** Effects and checks are computed again after an upgrade. The replies show that the effects come out the same. */
const DERIVED = ["effects", "kept_checks"];

/** The table has exactly these rows, in the columns that they have. A run's spec and looks may have gained fields. */
async function expectRows(lab, table, expected) {
  const [{ rows }] = await lab.sql(`SELECT coalesce(json_agg(t), '[]') AS rows FROM ${table} t`);
  const columns = Object.keys(expected[0] ?? {}).filter((column) => !["spec", "looks"].includes(column));
  const cellOf = (row, column) => (column.endsWith("_at") ? Date.parse(row[column]) : row[column]);
  const texts = (list) => list.map((row) => JSON.stringify(columns.map((column) => cellOf(row, column)))).sort();
  expect(texts(rows), table).toEqual(texts(expected));
  for (const { id, spec, looks } of table === "runs" ? expected : [])
    expect(rows.find((row) => row.id === id)).toMatchObject({
      spec,
      looks: looks.map(({ games, ...look }) => ({ ...look, size: games })),
    });
}

/** These follow today's rules, as the changelog says. `matches` and `pairs` hold the intervals of raters' agreement. */
const CORRECTED = ["notes", "verdicts", "manipulations", "matches", "pairs"];

/** A pattern for a released reply, to which today's may add fields, effects and outcomes. */
function patternOf(value, key = "") {
  if (Array.isArray(value) && ["effects", "outcomes"].includes(key))
    return expect.arrayContaining(value.map((each) => expect.objectContaining(each)));
  if (Array.isArray(value)) return value.map((each) => patternOf(each));
  if (!value || typeof value !== "object") return value;
  const kept = Object.entries(value).filter(([name]) => !CORRECTED.includes(name));
  return Object.fromEntries(kept.map(([name, part]) => [name, patternOf(part, name)]));
}

async function expectReply(lab, path) {
  expect({ reply: await api(lab, path) }).toMatchObject({ reply: patternOf(stored.replies[path]) });
}

async function expectResumed(lab, { id, calls }) {
  const before = standIn.stats.answered;
  await api(lab, `/runs/${id}/resume`, {});
  await until(async () => (await lab.joinRuns().then(() => api(lab, `/runs/${id}`))).status !== "running");
  expect(await api(lab, `/runs/${id}`)).toMatchObject({ status: "done" });
  const [{ places }] = await lab.sql(`SELECT count(*)::int AS places FROM calls WHERE run_id = '${id}' AND copy = 0`);
  expect(places).toBeGreaterThan(calls);
  expect(standIn.stats.answered - before).toBe(places - calls);
}

const lab = await testLab({ ...env, CETERIS_HOME: await releasedHome() });

describe("a database of the first release", () => {
  test("has every row", async () => {
    for (const [table, rows] of Object.entries(tables))
      if (!DERIVED.includes(table)) await expectRows(lab, table, JSON.parse(rows));
  });

  test.each(Object.keys(stored.replies))("gives the same reply at %s", (path) => expectReply(lab, path));

  test("lists and shows each run, of every kind", async () => {
    expect(new Set(runs.map(({ kind }) => kind)).size).toBe(9);
    const namesIn = (list) => list.map(({ name }) => name).sort();
    expect(namesIn((await api(lab, "/runs")).items)).toEqual(namesIn(runs));
    for (const { id, kind, status, calls } of runs)
      expect(await api(lab, `/runs/${id}`)).toMatchObject({ kind, status, modelCalls: calls });
  });

  test("lets a rater's link in", async () => {
    expect(await api(lab, "/sheet", { token: stored.tokens[0] })).toMatchObject({ name: "a", state: "finished" });
  });

  const resumable = runs.filter(({ status, name }) => ["paused", "cancelled"].includes(status) && name !== "gated");
  test.each(resumable)("resumes a $status $kind with no call repeated", (run) => expectResumed(lab, run));

  test("says why a study that met the earlier gate can't go on", async () => {
    await expect(api(lab, "/studies/gated/resume", {})).rejects.toThrow("gate for rewrites has prompts that differ");
  });
});

describe("the bundles of the first release", async () => {
  const target = await testLab(env);
  const bundles = Object.fromEntries(Object.keys(stored.bundles).map((name) => [name, releasedBundle(name)]));

  test("import with every row", async () => {
    for (const folder of Object.values(bundles))
      expect(await restore(target, folder)).toMatchObject({ added: true, warnings: [] });
    const names = Object.keys(stored.bundles.pilot).flatMap((path) => /^jsonl\/(\w+)/.exec(path)?.[1] ?? []);
    for (const table of names.filter((name) => !DERIVED.includes(name))) {
      const rows = Object.values(bundles).flatMap((folder) => rowsOf(folder, table));
      // Bundles share passages.
      await expectRows(target, table, [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()]);
    }
  });

  const bundled = Object.keys(stored.replies).filter(
    (path) => !/compared|sotopia|training|arms|annotations/.test(path),
  );
  test.each(bundled)("give the same reply at %s", (path) => expectReply(target, path));

  // Importing fills in every default, so this fails for a new setting until a migration gives it to stored runs too.
  test("give a run the spec and the looks that the migrations give it", async () => {
    const ids = rowsOf(bundles.pilot, "runs").flatMap(({ id, status }) => (status === "done" ? `'${id}'` : []));
    const query = `SELECT name, spec, looks FROM runs WHERE id IN (${ids}, '${named("tournament:cup").id}') ORDER BY id`;
    expect(await target.sql(query)).toEqual(await lab.sql(query));
  });

  test("have a study file that opens the finished study unchanged", async () => {
    const before = await api(target, "/studies/pilot");
    expect(await target.run(parse(read(bundles.pilot, "study.yaml")))).toEqual(before);
  });

  test("resume a paused study with no call repeated", () => expectResumed(target, named("halted")));
});
