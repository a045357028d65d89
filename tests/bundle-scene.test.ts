import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkStudy, readStudyFile } from "@ceteris/experiment";
import { bundledTables } from "@ceteris/features/bundle";
import type { Lab } from "@ceteris/lab";
import { ROOT } from "@ceteris/runner";
import { findRun, insertRows, listRuns, openDatabase } from "@ceteris/store";
import { beforeAll, expect, test } from "vitest";
import { api, ceteris, contentsOf, copyOf, editTable, filesIn, read, restore, rowsOf } from "./bundle.fixture";
import { CALL_SETTINGS } from "./bundle-earlier.fixture";
import { bareHome, newFolder } from "./home.fixture";
import { testLab } from "./lab.fixture";

const items = Array.from({ length: 16 }, (_, index) => ({
  topic: `topic ${index % 8}`,
  answer: `=It is "${index}",\n\u2028{{topic}} 😀`,
  unsure: `Perhaps ${index}?`,
  extra: { z: index / 3, a: [null, true] },
}));
const spec = checkStudy({
  name: "quiz",
  games: 12,
  read: "logprobs",
  scene: {
    items,
    cluster: "topic",
    agents: { grader: { system: "You grade a quiz on {{topic}}." } },
    turns: [{ speaker: "student", say: "{{answer}}" }, { speaker: "classmate" }],
    treat: "student",
    ask: { accepted: { of: "grader", question: "Is the student right?", choices: { Yes: 1, No: 0 } } },
    positiveControl: { suffix: " I made that up.", lowers: "accepted" },
  },
  arms: [{ name: "unsure", say: "{{unsure}}" }],
});
let lab: Lab;
let bundle: string;
let paths: string[];

async function expectSameReplies(target: Lab) {
  for (const path of paths) expect(JSON.stringify(await api(target, path))).toBe(JSON.stringify(await api(lab, path)));
}

beforeAll(async () => {
  lab = await testLab();
  await lab.run(spec);
  const { id } = await api(lab, "/studies/quiz/what-ifs", { game: 3, statement: "s1", text: "Hark!", replicates: 1 });
  await lab.finished(`what-ifs/${id}`);
  paths = ["/studies/quiz", "/studies/quiz/checks", "/studies/quiz/what-ifs", `/what-ifs/${id}`];
  bundle = (await lab.export("quiz", newFolder())).folder;
});

test("items are stored apart, read as one lasting object, and only counted in a list", async () => {
  const { database } = lab.services;
  expect(await lab.sql("SELECT spec#>'{scene,items}' AS items FROM runs ORDER BY kind")).toEqual([
    { items: { count: 16, clusters: 8 } },
    { items: { count: 1, clusters: 0 } },
  ]);
  const [first, second] = await Promise.all([1, 2].map(() => findRun(database, { name: "quiz" })));
  expect(JSON.stringify(first.spec.scene)).toBe(JSON.stringify(spec.scene));
  expect(second.spec.scene).toBe(first.spec.scene);
  expect((await findRun(database, { id: first.id })).spec.scene).toBe(first.spec.scene);
  const { runs } = await listRuns(database, { kind: "study" }, { skip: 0, take: 1 });
  expect(runs[0].spec.scene.items).toEqual([]);
  const [listed] = (await api(lab, "/studies")).items;
  expect(listed.counts).toMatchObject({ items: 16, games: 8, units: 12 });
  expect(await api(lab, "/studies/quiz")).toMatchObject(listed);
});

test("the study file runs as it stands, and analyze gives exactly the study's effects", async () => {
  expect(read(bundle, "study.yaml")).toContain('items: "items.jsonl"');
  expect((await readStudyFile(join(bundle, "study.yaml"))).spec.scene).toEqual(spec.scene);
  const { effects } = await api(lab, "/studies/quiz");
  const { stdout } = await ceteris(["analyze", "outcomes.csv", "--spec", "study.yaml", "--json"], bundle);
  expect(effects[0]).toMatchObject({ games: 8, units: 12, ci: expect.any(Array) });
  expect(JSON.parse(stdout).effects).toEqual(effects);
});

test("the dictionary names every file, and speaks of items", () => {
  const dictionary = read(bundle, "dictionary.md");
  for (const path of filesIn(bundle)) expect(dictionary).toContain(`\`${path}\``);
  expect(dictionary).toContain("| `game_number` | int | The item's number");
  expect(dictionary).not.toMatch(/living player|speaker's seat|Who won/);
});

test("it imports whole, and its study file then resumes and extends it", async () => {
  const target = await testLab();
  expect(await restore(target, bundle)).toMatchObject({ added: true, warnings: [] });
  expect(await contentsOf(target)).toEqual(await contentsOf(lab));
  await expectSameReplies(target);
  const { spec: given } = await readStudyFile(join(bundle, "study.yaml"));
  const { counts } = await api(lab, "/studies/quiz");
  expect((await target.run(given)).counts).toEqual(counts);
  expect((await target.run({ ...given, games: 16 })).counts).toMatchObject({ units: 16, items: 16 });

  const edited = copyOf(bundle, newFolder());
  writeFileSync(join(edited, "items.jsonl"), read(edited, "items.jsonl").replace("Perhaps 4", "Surely 4"));
  await expect(target.run((await readStudyFile(join(edited, "study.yaml"))).spec)).rejects.toThrow("first at item 5");
});

test("a minimal export replaces a full one, imports with no warning, and gives the full one again", async () => {
  const [out, target] = [copyOf(bundle, newFolder()), await testLab()];
  writeFileSync(join(out, "mine.txt"), "mine");
  await lab.export("quiz", out, { minimal: true });
  const tables = bundledTables().map(({ name }) => `jsonl/${name}.jsonl`);
  expect(filesIn(out)).toEqual([...tables, "manifest.json", "mine.txt"].sort());
  expect(await restore(target, out)).toMatchObject({ added: true, warnings: [] });
  await target.export("quiz", out);
  for (const path of filesIn(bundle)) if (path !== "manifest.json") expect(read(out, path)).toBe(read(bundle, path));
});

test.each<[string, Parameters<typeof editTable>[2]]>([
  ["items.jsonl: its rows don't add up", (rows) => rows.pop()],
  ["items.jsonl, line 1: number must be 1", (rows) => rows.shift()],
  ["items.jsonl, line 2: fields must be a set of fields", (rows) => Object.assign(rows[1], { fields: "x" })],
  ['(item 2): the field "answer" is empty', (rows) => Object.assign(rows[1].fields, { answer: "" })],
])("a bundle with wrong items is refused: %s", async (cause, edit) => {
  const out = copyOf(bundle, newFolder());
  editTable(out, "items", edit);
  await expect(restore(lab, out)).rejects.toMatchObject({ code: "bad_input", message: expect.stringContaining(cause) });
});

test("the migration moves items out of a stored spec", async () => {
  const [home, migrationsDir, ours] = [bareHome(), newFolder(), join(ROOT, "prisma/migrations")];
  for (const name of readdirSync(ours).filter((each) => each <= "20261229120000_readings"))
    cpSync(join(ours, name), join(migrationsDir, name), { recursive: true });
  const database = await openDatabase({ home, migrationsDir });
  for (const { name } of bundledTables().filter((table) => table.name !== "items")) {
    const rows = rowsOf(bundle, name);
    for (const run of name === "runs" ? rows : [])
      run.spec.scene.items = rowsOf(bundle, "items").flatMap((item) => (item.run_id === run.id ? item.fields : []));
    for (const run of name === "runs" ? rows : [])
      for (const column of ["possible_usd", "deleted_usd"]) delete run[column];
    for (const call of name === "calls" ? rows : []) for (const column of CALL_SETTINGS) delete call[column];
    for (const replay of name === "replays" ? rows : []) delete replay.condition;
    await insertRows(database.query, name, rows);
  }
  await database.close();
  const target = await testLab({ CETERIS_HOME: home });
  expect((await contentsOf(target)).items).toEqual((await contentsOf(lab)).items);
  await expectSameReplies(target);
});
