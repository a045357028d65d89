import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { talkativeLog } from "../packages/features/src/import/recorded.fixture";
import { openInstallation, until } from "./ceteris.fixture";
import { afterFile, newFolder, newHome } from "./home.fixture";
import { testLab } from "./lab.fixture";
import { quiz } from "./scene-features.fixture";
import { startStandIn } from "./stand-in/server";
import { REFINER_RECIPE, standInTrainer } from "./trainer.fixture";

const standIn = await startStandIn({ latencyMs: 2 });
afterFile(() => standIn.close());
const home = newHome();
const lab = await testLab({ CETERIS_HOME: home, STANDIN_BASE_URL: standIn.url, ...standInTrainer(newFolder()) });
const { api } = lab;

const PAID = { models: { player: "standin/any" }, prices: { "standin/any": { input: 1, output: 1 } } };
const SMALL = {
  game: "onuw",
  options: { talkRounds: 1 },
  games: 1,
  controls: 1,
  arms: [{ name: "frank", prefix: "Frankly, " }],
  replay: "probe",
};
const EDIT = { game: 1, statement: "s1", text: "Hark!", replicates: 1 };

const newest = async () => (await api("runs")).items[0];
const remove = (id) => api(`runs/${id}/delete`, {});

async function finished(path, body) {
  expect((await api(path, body)).error).toBeUndefined();
  return lab.finished(`runs/${(await newest()).id}`);
}

/** The rows of every table that runs fill. */
async function rowCounts() {
  const tables = await lab.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'
    AND tablename NOT IN ('deleted_runs', '_prisma_migrations')`);
  const counts = tables.map(({ tablename }) => `(SELECT count(*)::int FROM ${tablename}) AS ${tablename}`);
  return (await lab.sql(`SELECT ${counts.join(", ")}`))[0];
}

describe("deleting", () => {
  it("takes a study with its follow-ups and all their rows, and leaves another's prompts whole", async () => {
    await finished("studies", { ...SMALL, name: "kept" });
    const [before, calls] = [await rowCounts(), await api("studies/kept/games/1/calls?step=0")];
    expect(calls.length).toBeGreaterThan(0);
    const { id } = await finished("studies", {
      ...SMALL,
      name: "gone",
      games: 2,
      arms: ["politeness.all_bald", "range.low", ...SMALL.arms],
    });
    await finished("studies/gone/what-ifs", EDIT);
    await finished("traces/gone/1", {});
    await finished("studies/gone/corruption-tests", { items: 1 });
    await finished(`runs/${id}/validations`, { parts: ["politeness"], rewrites: 2 });
    const task = await api(`runs/${id}/annotations`, {
      name: "labels",
      raters: ["a", "b"],
      arm: "range.low",
      items: 2,
    });
    expect(task.error).toBeUndefined();

    const asked = await api(`runs/${id}/deletion`);
    expect(asked.obstacle).toBeNull();
    expect(asked.goes).toEqual(
      expect.arrayContaining([
        "2 games",
        "1 what-if",
        "1 trace",
        "1 gate test",
        "1 validation",
        expect.stringContaining("1 annotation task"),
      ]),
    );
    expect((await api("studies/gone")).status).toBe("done");
    expect(await remove(id)).toEqual(asked);
    expect(await rowCounts()).toEqual(before);
    expect(await api("studies/kept/games/1/calls?step=0")).toEqual(calls);
    expect((await remove(id)).error.code).toBe("not_found");
  });

  it("leaves on record a study whose effects were seen, and tells its namesake's readers", async () => {
    const [record] = await api("deleted-runs");
    expect(record).toMatchObject({ name: "gone", planHash: expect.stringMatching(/^[0-9a-f]{64}$/) });
    await finished("studies", { ...SMALL, name: "gone" });
    expect((await api("studies/gone")).notes).toContainEqual(expect.stringContaining(record.planHash));
    expect((await api("studies/kept")).notes.join()).not.toContain("deleted");
    expect((await api("studies/gone/games/1/calls?step=0")).length).toBeGreaterThan(0);
  });

  it("refuses a running study, and keeps no record of one that nobody saw", async () => {
    const { id } = await api("studies", { ...SMALL, ...PAID, name: "unseen", games: 50, concurrency: 1 });
    expect((await remove(id)).error.message).toContain("is running");
    await api(`runs/${id}/pause`, {});
    expect((await remove(id)).stays).toEqual([]);
    expect((await api("deleted-runs")).map(({ name }) => name)).toEqual(["gone"]);
    expect(await lab.sql(`SELECT 1 FROM calls WHERE run_id = '${id}'`)).toEqual([]);
  });

  it("refuses games that another study borrows, and keeps them when the borrower goes", async () => {
    const lender = await api("studies/kept");
    const before = await rowCounts();
    const borrower = await finished("studies", { ...SMALL, name: "borrower", baseline: "kept" });
    expect((await remove(lender.id)).error.message).toContain('the study "borrower" still needs it');
    expect((await remove(borrower.id)).goes).not.toContain("1 game");
    expect(await rowCounts()).toEqual(before);
  });

  it("refuses a what-if whose replay another was made from", async () => {
    const first = await finished("studies/kept/what-ifs", EDIT);
    const [replay] = (await api(`what-ifs/${first.id}`)).unit.replays;
    const second = await finished("studies/kept/what-ifs", { ...EDIT, replay: replay.id, text: "Lo!" });
    expect((await remove(first.id)).error.message).toContain(second.name);
    for (const { id } of [second, first]) expect((await remove(id)).error).toBeUndefined();
  });

  it("keeps a deleted follow-up's cost in its study's total and against its cap", async () => {
    await finished("studies", { ...SMALL, ...PAID, name: "paid", budgetUsd: 1 });
    const whatIf = await finished("studies/paid/what-ifs", EDIT);
    const { costUsd, ownUsd } = (await api("studies/paid")).spend;
    expect(costUsd).toBeGreaterThan(ownUsd);
    await remove(whatIf.id);
    expect((await api("studies/paid")).spend).toMatchObject({ costUsd: expect.closeTo(costUsd, 12), ownUsd });
    // The cap would hold a second what-if only if the first were forgotten.
    await api("studies/paid/resume", { budgetUsd: costUsd });
    const { answered } = standIn.stats;
    const { id } = await api("studies/paid/what-ifs", EDIT);
    await until(async () => (await api(`runs/${id}`)).status === "paused");
    expect(standIn.stats.answered).toBe(answered);
  });

  it("takes a collection's games but for those in another, and not while a study is made of them", async () => {
    const add = (collection, number) =>
      api("imports", { collection, files: [{ path: "a.log", base64: btoa(talkativeLog(number)) }] });
    await add("first", 1);
    const before = await rowCounts();
    for (const number of [1, 2]) await add("second", number);
    const { id } = await api("imports/second");
    const study = await finished("studies", { name: "heard", baseline: "import:second", arms: SMALL.arms });
    expect((await remove(id)).error.message).toContain('"heard" still needs it');
    await remove(study.id);
    expect((await remove(id)).goes).toEqual(["1 game"]);
    expect(await rowCounts()).toEqual(before);
  });

  it("takes a training run's files, and not while another trains on its games", async () => {
    const { id } = await finished("training", { ...REFINER_RECIPE, name: "first" });
    const folder = join(home, "training", `first-${id.slice(0, 8)}`);
    mkdirSync(folder, { recursive: true });
    const second = await finished("training", {
      ...REFINER_RECIPE,
      name: "second",
      collect: { ...REFINER_RECIPE.collect, from: "first" },
    });
    expect((await remove(id)).error.message).toContain('"training:second" still needs it');
    await remove(second.id);
    expect(existsSync(folder)).toBe(true);
    await remove(id);
    expect(existsSync(folder)).toBe(false);
  });

  it("takes one annotation task, and its links with it", async () => {
    const { id } = await api("imports/first");
    const { task, links } = await api(`runs/${id}/annotations`, { name: "labels", raters: ["a", "b"], items: 2 });
    const token = links[0].path.split("#")[1];
    expect((await api("sheet", { token })).error).toBeUndefined();
    await api(`annotations/${task.id}/delete`, {});
    expect((await api(`runs/${id}/annotations`)).tasks).toEqual([]);
    expect((await api("sheet", { token })).error.code).toBe("not_found");
  });
});

describe("a run of any kind", () => {
  const TIGHT = { budgetUsd: 1e-7 };
  it.each([
    ["study", "studies", { ...SMALL, ...PAID, name: "tight" }],
    [
      "tournament",
      "tournaments",
      { name: "cup", game: "onuw", deals: 1, entrants: [{ model: "standin/any" }], prices: PAID.prices },
    ],
    ["what-if", "studies/paid/what-ifs", EDIT],
    ["trace", "traces/paid/1", {}],
    ["corruption", "studies/paid/corruption-tests", { items: 1 }],
  ])("is listed, estimated, cancelled, resumed and deleted: %s", async (kind, path, body) => {
    expect((await api(path, { ...body, ...TIGHT })).error).toBeUndefined();
    const { id, page, ...listed } = await newest();
    expect([listed.kind, page[0]]).toEqual([kind, "/"]);
    await until(async () => (await api(`runs/${id}`)).status === "paused");
    const estimate = await api(`runs/${id}/estimate`);
    expect(estimate).toMatchObject({ callsLeft: estimate.calls, costLeftUsd: estimate.costUsd });
    expect((await api(`runs/${id}/cancel`, {})).status).toBe("cancelled");
    await api(`runs/${id}/resume`, { budgetUsd: null });
    const { modelCalls } = await lab.finished(`runs/${id}`);
    expect(Math.abs(Math.log(estimate.calls / modelCalls))).toBeLessThan(Math.log(2));
    expect(await api(`runs/${id}/estimate`)).toMatchObject({ callsLeft: 0, costLeftUsd: 0 });
    expect((await remove(id)).error).toBeUndefined();
  });
});

describe("a launch under a name in use", () => {
  const STUDY = { ...SMALL, name: "taken", budgetUsd: 5 };
  const stored = () => lab.sql("SELECT spec, status, looks FROM runs WHERE name LIKE '%taken' ORDER BY name");

  it("starts one run when it is sent twice at once", async () => {
    const [first, second] = await Promise.all([api("studies", STUDY), api("studies", STUDY)]);
    expect(second.id).toBe(first.id);
    await lab.finished("studies/taken");
  });

  it("from a form changes nothing, whatever it asks for", async () => {
    const cup = { name: "taken", game: "onuw", deals: 1, entrants: [{ model: "sim/fair" }], budgetUsd: 5 };
    await finished("tournaments?new=true", cup);
    const before = await stored();
    expect((await api("studies?new=true", { ...STUDY, games: 2 })).error.message).toMatch(/^name: there is a study/);
    expect((await api("tournaments?new=true", { ...cup, deals: 2 })).error.message).toMatch(
      /^name: there is a tournament/,
    );
    expect((await api("training?new=true", { ...REFINER_RECIPE, name: "taken" })).error).toBeUndefined();
    await remove((await lab.finished(`runs/${(await newest()).id}`)).id);
    expect(await stored()).toEqual(before);
  });

  it("keeps the budget and the games that it does not mention, and lifts a budget when told to", async () => {
    const before = await stored();
    await api("studies", { ...STUDY, games: undefined, budgetUsd: undefined });
    await api("tournaments", { name: "taken", game: "onuw", deals: 1, entrants: [{ model: "sim/fair" }] });
    expect(await stored()).toEqual(before);
    expect((await api("studies", { ...STUDY, budgetUsd: null })).spend.budgetUsd).toBeNull();
  });

  it("does not restart a cancelled study", async () => {
    const study = { ...SMALL, ...PAID, name: "dropped", games: 50, concurrency: 1 };
    await api(`runs/${(await api("studies", study)).id}/cancel`, {});
    expect((await api("studies", study)).error.message).toContain("was cancelled");
    expect((await api("studies/dropped")).status).toBe("cancelled");
  });

  it("is spared by the free name that a clone gets", async () => {
    const free = async (name) => (await api(`unused-seed?name=${name}`)).name;
    expect([await free("taken-copy"), await free("taken")]).toEqual(["taken-copy", "taken-2"]);
  });
});

it("the commands list, estimate, cancel, resume and delete, and deleting asks first", async () => {
  const ceteris = await openInstallation();
  const env = { STANDIN_BASE_URL: standIn.url };
  const command = (...args) => ceteris.command([...args, "--json"], env);
  expect((await ceteris.run({ ...quiz, ...PAID, read: "sample", budgetUsd: 1e-7 }, env)).status).toBe(3);
  expect((await command("list")).json).toMatchObject([{ name: "quiz", kind: "study", status: "paused" }]);
  expect((await command("estimate", "quiz")).json.callsLeft).toBeGreaterThan(0);
  expect((await command("pause", "quiz")).json.status).toBe("paused");
  expect((await command("cancel", "quiz")).json.status).toBe("cancelled");
  expect(await command("resume", "quiz")).toMatchObject({ status: 3, json: { status: "paused" } });
  expect(await command("resume", "quiz", "--budget", "none")).toMatchObject({ status: 0, json: { status: "done" } });
  expect(await command("delete", "quiz")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/model calls.*--yes/s),
  });
  expect(await command("delete", "quizz", "--yes")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no run "quizz"'),
  });
  expect((await command("delete", "quiz", "--yes")).status).toBe(0);
  expect((await command("list")).json).toEqual([]);
  expect((await command("list", "--deleted")).json).toMatchObject([{ name: "quiz" }]);
  expect((await command("play", "onuw", "--games", "2", "--dry-run")).json.calls).toBeGreaterThan(0);
  const recipe = ceteris.write("recipe.yaml", JSON.stringify({ ...REFINER_RECIPE, name: "dry" }));
  expect((await command("train", recipe, "--dry-run")).json.calls).toBeGreaterThan(0);
  expect((await command("list")).json).toEqual([]);
});

it("a study of games ends though no replay can finish", async () => {
  const filtering = await startStandIn({ filtered: "You" });
  afterFile(() => filtering.close());
  const other = await testLab({ STANDIN_BASE_URL: filtering.url });
  const result = await other.run({ ...SMALL, ...PAID, name: "unanswered" });
  expect(result).toMatchObject({ status: "done", counts: { replays: 0 } });
  expect(result.notes).toContainEqual(expect.stringContaining("kept failing"));
});
