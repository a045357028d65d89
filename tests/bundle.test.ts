import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkStudy, readStudyFile } from "@ceteris/experiment";
import { bundledTables, detectImport, isNullable, typeOf } from "@ceteris/features/bundle";
import type { Lab } from "@ceteris/lab";
import { parse } from "csv-parse/sync";
import { parquetReadObjects } from "hyparquet";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { api, ceteris, contentsOf, copyOf, editTable, filesIn, read, restore, rowsOf } from "./bundle.fixture";
import { toFormat2 } from "./bundle-earlier.fixture";
import { newFolder } from "./home.fixture";
import { testLab } from "./lab.fixture";
import { hasPostgres, startPostgres } from "./servers";

const FILE = {
  name: "pilot",
  games: 2,
  controls: 1,
  options: { maxDays: 2, maxUtterances: 3 },
  models: { player: "sim/biased" },
  arms: ["range.low", { name: "sum", prefix: '=1+1, "so"\n😀 ' }],
};
// With the defaults of the first release.
const spec = checkStudy({ ...FILE, paraphrase: false, positiveControl: 0 });
const sheet = (path: string) => parse(read(bundle, path), { columns: true, bom: true }) as Record<string, string>[];
let lab: Lab;
let bundle: string;
let paths: string[];

beforeAll(async () => {
  lab = await testLab();
  await lab.run(spec);
  const [replay] = await lab.sql("SELECT id FROM replays WHERE arm = 'sum' LIMIT 1");
  const { id } = await api(lab, "/studies/pilot/what-ifs", { game: 1, statement: "s9", text: "Hark!", replicates: 1 });
  await lab.finished(`what-ifs/${id}`);
  const below = ["", "/findings", "/checks", "/games/1", "/games/1/calls?step=3", "/rewrites", "/what-ifs"];
  paths = [...below.map((path) => `/studies/pilot${path}`), `/what-ifs/${id}`, `/replays/${replay?.id}`];
  bundle = (await lab.export("pilot", newFolder())).folder;
});

describe("export", () => {
  test("knows every table and column of the schema", async () => {
    const schema = await lab.sql(
      `SELECT table_name || '.' || column_name AS name, udt_name AS type, is_nullable = 'YES' AS nullable
       FROM information_schema.columns WHERE table_schema = 'public' AND table_name NOT IN ('_prisma_migrations', 'claims', 'saved_arms', 'rater_tokens', 'fixed_settings', 'kept_checks', 'effect_bases', 'holds', 'deleted_runs')`,
    );
    const types = { uuid: /uuid/, text: /text/, int: /int[24]/, bigint: /int8/, float: /float8/, boolean: /bool/ };
    const stored = { ...types, time: /timestamptz/, list: /json/, object: /json/, json: /json/ };
    const bundled = bundledTables().flatMap(({ name, columns }) =>
      Object.entries(columns).map(([key, column]) => [
        `${name}.${key}`,
        { type: expect.stringMatching(stored[typeOf(column)]), nullable: isNullable(column) },
      ]),
    );
    expect(Object.fromEntries(schema.map(({ name, ...rest }) => [name, rest]))).toEqual(Object.fromEntries(bundled));
  });

  test("describes every file and column in the dictionary", () => {
    const dictionary = read(bundle, "dictionary.md");
    for (const path of filesIn(bundle)) {
      expect(dictionary).toContain(`\`${path}\``);
      const [first] = path.endsWith(".csv")
        ? sheet(path)
        : path.endsWith(".jsonl")
          ? rowsOf(bundle, path.slice(6, -6))
          : [{}];
      for (const column of Object.keys(first ?? {})) expect(dictionary).toContain(`\`${column}\``);
    }
  });

  test("holds every row, as JSONL and as Parquet", async () => {
    const [contents, { files }] = [await contentsOf(lab), JSON.parse(read(bundle, "manifest.json"))];
    for (const { name, columns } of bundledTables()) {
      const rows = rowsOf(bundle, name);
      expect(contents[name]).toMatchObject({ rows: rows.length });
      expect(files[`jsonl/${name}.jsonl`].rows).toBe(rows.length);
      const file = new Uint8Array(readFileSync(join(bundle, `parquet/${name}.parquet`))).buffer;
      const decoded = (await parquetReadObjects({ file })).map((row) =>
        Object.entries(columns).map(([key, column]) => {
          const decode = { list: JSON.parse, object: JSON.parse, json: JSON.parse, bigint: Number }[
            typeOf(column) as string
          ];
          return decode && row[key] !== null ? decode(row[key]) : row[key];
        }),
      );
      const expected = rows.map((row) =>
        Object.keys(columns).map((key) => (key.endsWith("_at") && row[key] ? new Date(row[key]) : row[key])),
      );
      expect(decoded).toEqual(expected);
    }
  });

  test("names the models as asked and as served, and says that they are simulated", () => {
    expect(JSON.parse(read(bundle, "manifest.json"))).toMatchObject({
      formatVersion: 3,
      simulated: true,
      models: spec.models,
      modelsServed: [{ model: "sim/biased", servedBy: "sim/biased", calls: rowsOf(bundle, "calls").length }],
    });
  });

  test("gives the study's own file, from which analyze gives exactly its effects", async () => {
    expect((await readStudyFile(join(bundle, "study.yaml"))).spec).toEqual(spec);
    const { effects } = await api(lab, "/studies/pilot");
    const { stdout } = await ceteris(["analyze", "outcomes.csv", "--spec", "study.yaml", "--json"], bundle);
    expect(effects.length).toBeGreaterThan(0);
    expect(JSON.parse(stdout).effects).toEqual(effects);
    expect(JSON.parse(read(bundle, "result.json")).effects).toEqual(effects);
    expect(sheet("effects.csv").map((row) => row.estimate)).toEqual(
      effects.map((e: { estimate: unknown }) => String(e.estimate ?? "")),
    );
  });

  test("labels a sheet's rows, and keeps a formula as text", async () => {
    const [row] = sheet("csv/utterances.csv").filter(({ delivered }) => delivered?.includes("1+1"));
    expect(row?.delivered).toMatch(/^'=1\+1, "so"\n😀 /);
    const [place] = await lab.sql(
      `SELECT game_number::text, name AS unit, arm, replicate::text FROM replays r JOIN units u ON u.id = unit_id WHERE r.id = '${row?.source_id}'`,
    );
    expect(row).toMatchObject({ ...place, run: "pilot", arm: "sum" });
  });

  test("marks a sheet as UTF-8 for Excel, unless it is all ASCII", () => {
    expect(read(bundle, "csv/utterances.csv")).toMatch(/^\uFEFFrun,[^\uFEFF]*$/);
    expect(read(bundle, "csv/votes.csv")).toMatch(/^run,/);
  });

  test("replaces its own files, even after a killed export, and leaves others alone", async () => {
    const out = copyOf(bundle, newFolder());
    writeFileSync(join(out, "csv/mine.csv"), "mine");
    writeFileSync(join(out, "outcomes.csv"), "stale");
    await lab.export("pilot", out);
    expect(read(out, "outcomes.csv")).toBe(read(bundle, "outcomes.csv"));
    renameSync(join(out, "manifest.json"), join(out, ".unfinished-manifest.json"));
    await lab.export("pilot", out);
    expect(filesIn(out)).toEqual([...filesIn(bundle), "csv/mine.csv"].sort());
  });

  test.each(["study.yaml", "manifest.json", "csv"])("won't overwrite the user's own %s", async (name) => {
    const out = newFolder();
    writeFileSync(join(out, name), "mine");
    await expect(lab.export("pilot", out)).rejects.toThrow(`${name} is not from an export of this run`);
    expect([filesIn(out), read(out, name)]).toEqual([[name], "mine"]);
  });

  test("won't overwrite another study's bundle, or write into a file", async () => {
    const out = copyOf(bundle, newFolder());
    writeFileSync(
      join(out, "manifest.json"),
      JSON.stringify({ ...JSON.parse(read(out, "manifest.json")), id: randomUUID() }),
    );
    await expect(lab.export("pilot", out)).rejects.toThrow("another run");
    await expect(lab.export("pilot", join(out, "study.yaml"))).rejects.toThrow("it is a file, not a folder");
    await expect(lab.export("nobody", join(out, "new"))).rejects.toThrow('no run "nobody"');
    expect(existsSync(join(out, "new"))).toBe(false);
  });
});

describe("a damaged or later bundle", () => {
  const setVersion = (out: string, version = 4) =>
    writeFileSync(
      join(out, "manifest.json"),
      read(out, "manifest.json").replace('"formatVersion": 3', `"formatVersion": ${version}`),
    );
  test.each<[RegExp, (out: string) => unknown]>([
    [/calls.jsonl: it is cut short/, (out) => truncateSync(join(out, "jsonl/calls.jsonl"), 1000)],
    [
      /votes.jsonl: it does not match its checksum/,
      (out) => writeFileSync(join(out, "jsonl/votes.jsonl"), read(out, "jsonl/votes.jsonl").replace("P1", "P2")),
    ],
    [/games.jsonl: it is missing/, (out) => rmSync(join(out, "jsonl/games.jsonl"))],
    [/manifest.json is missing/, (out) => rmSync(join(out, "manifest.json"))],
    [/manifest.json is damaged/, (out) => truncateSync(join(out, "manifest.json"), 100)],
    [/manifest.json: the bundle is in format 4/, setVersion],
    [/formatVersion: must be 2 or later/, (out) => setVersion(out, 1)],
  ])("is refused as bad input: %s", async (message, damage) => {
    const out = copyOf(bundle, newFolder());
    damage(out);
    await expect(detectImport(out)).rejects.toMatchObject({
      code: "bad_input",
      message: expect.stringMatching(message),
    });
  });

  test("makes the command exit 2 before it imports any other", async () => {
    const [out, cwd] = [copyOf(bundle, newFolder()), newFolder()];
    setVersion(out);
    const stderr = expect.stringMatching(/^ceteris: .*format 4.*\n$/);
    expect(await ceteris(["import", bundle, out, "--json"], cwd)).toEqual({ status: 2, stdout: "", stderr });
    expect(filesIn(cwd)).toEqual([]);
  });
});

describe.each(["embedded", "postgres"])("import into %s", (kind) => {
  const check = test.skipIf(kind === "postgres" && !hasPostgres);
  let server: Awaited<ReturnType<typeof startPostgres>> | undefined;
  let target: Lab;
  beforeAll(async () => {
    if (kind === "postgres" && !hasPostgres) return;
    server = kind === "postgres" ? await startPostgres() : undefined;
    target = await testLab({ DATABASE_URL: server?.url });
  });
  afterAll(async () => {
    await target?.close();
    await server?.stop();
  });

  check.each<[string, string, Parameters<typeof editTable>[2]]>([
    ["runs", "line 1: spec: arms[0]: there is no arm", ([run]) => run.spec.arms.unshift("range.lo")],
    ["runs", "line 2: parent_id", ([, whatIf]) => Object.assign(whatIf, { parent_id: randomUUID() })],
    [
      "runs",
      "line 1: kind: a what-if can only be imported with the run that it was made from.",
      (runs) => runs.splice(0, runs.length, { ...runs.find(({ kind }) => kind === "what-if"), parent_id: null }),
    ],
    ["runs", "line 1: kind: a trace can only", ([run]) => Object.assign(run, { kind: "trace" })],
    ["runs", "line 1: kind: a gate test can only", ([run]) => Object.assign(run, { kind: "corruption" })],
    ["games", 'line 1: the table has no column "extra"', ([game]) => Object.assign(game, { extra: 1 })],
    ["units", "line 1: round must be a whole number", ([unit]) => Object.assign(unit, { round: "1" })],
    ["votes", "line 1: source_id is not among", ([vote]) => Object.assign(vote, { source_id: randomUUID() })],
    ["votes", "the database refused a row", (votes) => votes.push(votes[0])],
    ["calls", "line 1: run_id is not among", ([call]) => Object.assign(call, { run_id: randomUUID() })],
    ["calls", "don't add up to the totals", (calls) => calls.pop()],
    ["passages", "line 1: the text does not match its id", ([passage]) => Object.assign(passage, { text: "Other." })],
    ["passages", "it lacks the passage", (passages) => passages.pop()],
  ])("stores nothing of a bundle whose %s are wrong: %s", async (table, cause, edit) => {
    const [out, before] = [copyOf(bundle, newFolder()), await contentsOf(target)];
    editTable(out, table, edit);
    const error = await restore(target, out).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "bad_input", message: expect.stringContaining(cause) });
    expect(error.message).toContain(`${table}.jsonl`);
    expect(await contentsOf(target)).toEqual(before);
  });

  check("restores every table and every reply once, however often it is imported", async () => {
    const both = await Promise.all([restore(target, bundle), restore(target, bundle)]);
    expect(both.map(({ added }) => added).sort()).toEqual([false, true]);
    expect(await contentsOf(target)).toEqual(await contentsOf(lab));
    for (const path of paths)
      expect(JSON.stringify(await api(target, path))).toBe(JSON.stringify(await api(lab, path)));
  });

  check("only warns of a changed file that it doesn't need", async () => {
    const out = copyOf(bundle, newFolder());
    rmSync(join(out, "effects.csv"));
    mkdirSync(join(out, "notes"));
    expect((await restore(target, out)).warnings).toEqual([expect.stringContaining("effects.csv: it is missing")]);
  });

  check("refuses a different study of the same name, unless it is given another", async () => {
    const ids = rowsOf(bundle, "runs").concat(...["games", "units", "replays"].map((table) => rowsOf(bundle, table)));
    const fresh = new Map(ids.map(({ id }) => [id, randomUUID()]));
    const renumber = (row: object) =>
      JSON.parse(JSON.stringify(row).replace(/[0-9a-f-]{36}/g, (id) => fresh.get(id) ?? id));
    const out = copyOf(bundle, newFolder());
    for (const { name } of bundledTables())
      editTable(out, name, (rows) => rows.splice(0, rows.length, ...rows.map(renumber)));
    await expect(restore(target, out)).rejects.toThrow('A different study named "pilot"');
    await expect(restore(target, out, "no good")).rejects.toThrow("--as: must start with");
    expect(await restore(target, out, "twin")).toMatchObject({ study: "twin", added: true });
    expect((await target.run({ ...spec, name: "twin" })).effects).toEqual((await api(lab, "/studies/pilot")).effects);
  });
});

test("a bundle of format 2 imports whole, with today's effects, and its unchanged file opens it", async () => {
  await lab.services.database.query("UPDATE calls SET max_tokens = NULL");
  const target = await testLab();
  onTestFinished(() => target.close());
  expect(await restore(target, toFormat2(copyOf(bundle, newFolder())))).toMatchObject({ added: true, warnings: [] });
  expect(await contentsOf(target)).toEqual(await contentsOf(lab));
  for (const path of paths) expect(await api(target, path)).toEqual(await api(lab, path));
  expect(await api(target, "/studies", FILE)).toEqual(await api(lab, "/studies/pilot"));
});
