import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { detectImport } from "@ceteris/features/bundle";
import { features, install, launchTasks, ofTasks, RUN_ID } from "@ceteris/runner";
import { unzipSync, zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { contentsOf, copyOf, editTable, filesIn, read, restore, rowsOf } from "./bundle.fixture";
import { until } from "./ceteris.fixture";
import { newFolder } from "./home.fixture";
import { testLab } from "./lab.fixture";
import { REFINER_RECIPE, standInTrainer } from "./trainer.fixture";

const STUDY = { name: "pilot", game: "onuw", games: 1, replay: "probe", arms: ["range.low"], paraphrase: false };
const source = await testLab(standInTrainer(newFolder()));
const target = await testLab();

const newest = async () => (await source.sql("SELECT id FROM runs ORDER BY created_at DESC LIMIT 1"))[0].id;

async function made(path, body) {
  expect((await source.api(path, body)).error).toBeUndefined();
  const id = await newest();
  await source.finished(`runs/${id}`);
  return id;
}

async function download(id) {
  const zip = join(newFolder(), "download.zip");
  const response = await source.send(`runs/${id}/export`);
  expect([response.status, response.headers.get("content-type")]).toEqual([200, "application/zip"]);
  writeFileSync(zip, Buffer.from(await response.arrayBuffer()));
  return zip;
}

const SCORING = {
  judge: "sim/fair",
  fileName: "labels.csv",
  text: "text,label\nCould you please vote?,negative\nVote now.,bald\n",
};

test.each([
  ["preview", "drafts/preview", STUDY, (id) => `runs/${id}`],
  ["validation", "judge-scorings", SCORING, (id) => `validations/${id}`],
  ["training", "training", { ...REFINER_RECIPE, name: "refiner" }, () => "training/refiner"],
  ["calibration", "calibration", { game: "scene", answers: ["read"], studies: 2, games: [8] }, () => "calibration"],
])("a %s moves by itself, whole, as a zip", async (kind, path, body, pageOf) => {
  const id = await made(path, body);
  expect(await restore(target, await download(id))).toMatchObject({ kind, status: "done", added: true, warnings: [] });
  expect(await contentsOf(target)).toEqual(await contentsOf(source));
  expect(await target.api(pageOf(id))).toEqual(await source.api(pageOf(id)));
});

test("a calibration's bundle has its rates, and one that has got further is not dropped in silence", async () => {
  const { status, run, charts, ...result } = await source.api("calibration");
  const { folder } = await source.export(run.id, newFolder());
  expect(JSON.parse(read(folder, "result.json"))).toEqual(result);
  await target.services.database.query("UPDATE tasks SET status = 'waiting' WHERE run_id = $1", [run.id]);
  await expect(restore(target, folder)).rejects.toThrow("the bundle has finished tasks that it lacks");
});

test("a training has its entries, takes another name, and needs a recipe that is valid", async () => {
  const { folder } = await source.export("refiner", newFolder());
  expect(rowsOf(folder, "training_entries").map(({ kind }) => kind)).toContain("candidates");
  const other = await testLab();
  const wrong = copyOf(folder, newFolder());
  editTable(wrong, "runs", ([run]) => Object.assign(run.spec.recipe, { name: "a/b" }));
  await expect(restore(other, wrong)).rejects.toThrow("runs.jsonl, line 1: spec: name: must start with");
  editTable(wrong, "runs", ([run]) => Object.assign(run.spec.recipe, { name: "else" }));
  await expect(restore(other, wrong)).rejects.toThrow("line 1: name: its spec has another");
  expect(await restore(other, folder, "twin")).toMatchObject({ study: "twin" });
  expect(await other.api("training/twin")).toMatchObject({ name: "twin", adapter: null, run: { status: "done" } });
});

test("a follow-up goes with its study, and the zip has the files of the folder", async () => {
  await made("studies", { ...STUDY, name: "Größe" });
  const id = await made("studies/Größe/corruption-tests", { items: 1 });
  const { folder, study } = await source.export(id, newFolder());
  expect([study, rowsOf(folder, "runs").map(({ kind }) => kind)]).toEqual(["Größe", ["study", "corruption"]]);
  const response = await source.send(`runs/${id}/export`);
  expect(response.headers.get("content-disposition")).toBe("attachment; filename*=UTF-8''Gr%C3%B6%C3%9Fe.zip");
  const files = unzipSync(new Uint8Array(await response.arrayBuffer()));
  expect(Object.keys(files).sort()).toEqual(filesIn(folder).map((path) => `Größe/${path}`));
  for (const path of filesIn(folder).filter((each) => each !== "manifest.json"))
    expect(Buffer.from(files[`Größe/${path}`]).equals(readFileSync(join(folder, path))), path).toBe(true);
});

test("a download of an unfinished study is a look, and one of no run is refused", async () => {
  const { id } = await source.api("studies", { ...STUDY, games: 200 });
  await source.api(`runs/${id}/pause`, {});
  await source.services.scheduler.settled(id);
  await download(id);
  expect((await source.api("studies/pilot")).looks).toMatchObject([{ cause: "exported" }]);
  expect((await source.send(`runs/${crypto.randomUUID()}/export`)).status).toBe(404);
});

test("a zip may have its files at the top, and a damaged one is refused by name", async () => {
  const { folder } = await source.export("refiner", newFolder(), { minimal: true });
  const zip = join(newFolder(), "mine.zip");
  const files = Object.fromEntries(filesIn(folder).map((path) => [path, readFileSync(join(folder, path))]));
  const refusal = (text) => ({ code: "bad_input", message: expect.stringContaining(join(zip, text)) });
  writeFileSync(zip, zipSync(files));
  expect((await detectImport(zip)).bundle).toMatchObject({ manifest: { kind: "training" }, warnings: [] });
  truncateSync(zip, 500);
  await expect(detectImport(zip)).rejects.toMatchObject(refusal("manifest.json: it can't be read"));
  writeFileSync(zip, zipSync({ ...files, "jsonl/calls.jsonl": files["jsonl/calls.jsonl"].subarray(9) }));
  await expect(detectImport(zip)).rejects.toMatchObject(refusal("jsonl/calls.jsonl: it is cut short"));
  writeFileSync(zip, zipSync({ "notes.txt": new Uint8Array(1) }));
  await expect(detectImport(zip)).rejects.toMatchObject(refusal("manifest.json: it is missing"));
});

test("a new kind of run, with a table of its own, moves with no change to the bundle's code", async () => {
  const older = (await source.export("Größe", newFolder())).folder;
  const squares = {
    name: "squares",
    meaning: "Each number's square.",
    foundBy: ["run_id", "runs"],
    order: "square",
    columns: { run_id: RUN_ID, square: ["int", "The square."] },
  };
  const kind = { name: "squaring", noun: "squaring", ...ofTasks(async (_, __, { input }) => input ** 2) };
  install({ kinds: [kind], bundled: { tables: [squares] } });
  onTestFinished(() => features().pop());
  for (const { services } of [source, target])
    await services.database.query("CREATE TABLE squares (run_id uuid NOT NULL, square int NOT NULL)");

  const spec = { models: {}, seed: 1, concurrency: 1, prices: {}, budgetUsd: null };
  const { id } = await launchTasks(source.services, { kind: "squaring", name: "squaring:few", spec }, [
    { name: "seven", input: 7 },
  ]);
  await until(async () => (await source.api(`runs/${id}`)).status === "done");
  await source.services.database.query("INSERT INTO squares VALUES ($1, 49)", [id]);
  const { folder } = await source.export("few", newFolder());
  expect(read(folder, "dictionary.md")).toContain("Each number's square.");
  expect(await restore(target, folder, "some")).toMatchObject({ kind: "squaring", study: "some" });
  const found = "SELECT r.name, output, square FROM runs r JOIN tasks ON run_id = id JOIN squares USING (run_id)";
  expect(await target.sql(found)).toEqual([{ name: "squaring:some", output: 49, square: 49 }]);
  expect(await restore(target, older)).toMatchObject({ added: true, warnings: [] });

  features().splice(-1, 1, {});
  await expect(detectImport(folder)).rejects.toThrow('"jsonl/squares.jsonl", which this Ceteris doesn\'t know');
});
