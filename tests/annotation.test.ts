import type { AnnotationTask, Link } from "@ceteris/features/annotation";
import { importGame } from "@ceteris/features/import";
import type { Lab } from "@ceteris/lab";
import { createRun, loadGame, taskRows } from "@ceteris/store";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { beforeAll, describe, expect, test } from "vitest";
import { api, copyOf, editTable, filesIn, read, restore, valuesOf } from "./bundle.fixture";
import { newFolder } from "./home.fixture";
import { testLab } from "./lab.fixture";

const SMALL = { games: 1, controls: 1, options: { maxDays: 1, maxUtterances: 2, sheriff: false } };
const PIRATE = { name: "pirate", prefix: "Arr, ", question: "Which speaker is more of a pirate?" };
let lab: Lab;
let made: { task: AnnotationTask; links: Link[] };

const tokenOf = ({ path }) => path.split("#")[1];
const newTask = (run, body) => api(lab, `/runs/${run}/annotations`, { raters: ["x", "y"], items: 6, ...body });
const tasksOf = async (run, at = lab) => (await api(at, `/runs/${run}/annotations`)).tasks;
const fileAt = (path) => lab.handle(new Request(`http://localhost/api${path}`));

/** A sheet as it comes back from someone who picks the pirate, but for the first `slips` rows. */
async function filled({ id }, slips = 0) {
  const [, header, ...rows] = parse(await (await fileAt(`/raters/${id}/sheet.csv`)).text(), {
    relax_column_count: true,
  });
  const answers = rows.map(([item, a, b], row) => [item, a, b, a.startsWith("Arr") === row >= slips ? "A" : "B"]);
  return { file: "back.csv", csv: stringify([header, ...answers]) };
}

beforeAll(async () => {
  lab = await testLab();
  await lab.run({ ...SMALL, name: "first", arms: [PIRATE, { name: "plain", suffix: " So." }] });
  made = await newTask("first", { name: "pirates", arm: "pirate" });
});

describe("a task of pairs", () => {
  test.each([
    [{ name: "pirates", arm: "pirate" }, "has a task named"],
    [{ name: "n", arm: "pirat" }, 'Did you mean \\"pirate'],
    [{ name: "n", arm: "plain" }, "has no question"],
    [{ name: "n", arm: "pirate", against: "pirate" }, "can't be set against"],
    [{ name: "n" }, "has no politeness arm. For pairs, name an arm: pirate."],
    [{ name: "n", arm: "pirate", adjudicator: "X" }, "is named twice"],
  ])("is refused as %j", async (body, cause) => {
    await expect(newTask("first", body)).rejects.toThrow(cause);
    expect(await tasksOf("first")).toHaveLength(1);
  });

  test("stores nothing of a sheet with one bad line, or of another person's", async () => {
    const [x, y] = made.task.people;
    const { csv, file } = await filled(x);
    const bad = { file, csv: csv.replace(/[AB]\n$/, "C\n") };
    await expect(api(lab, `/raters/${x.id}/sheet.csv`, bad)).rejects.toThrow("back.csv, line 7");
    await expect(api(lab, `/raters/${y.id}/sheet.csv`, { file, csv })).rejects.toThrow("is not on this sheet");
    expect(await lab.sql("SELECT FROM labels")).toEqual([]);
  });

  test("opens no sheet to a wrong token, or to one that has been replaced", async () => {
    const [old] = made.links;
    made.links[0] = await api(lab, `/raters/${old.rater}/link`, {});
    const { paths } = await api(lab, "/openapi.json");
    const open = Object.keys(paths).filter((path) => path.startsWith("/api/sheet"));
    const more = { "/api/sheet/labels": { labels: [] }, "/api/sheet/upload": { file: "f", csv: "" } };
    expect(open).toHaveLength(5);
    for (const path of open)
      for (const token of ["", tokenOf(old)])
        await expect(api(lab, path.slice(4), { token, ...more[path] })).rejects.toThrow("This link opens no sheet");
  });

  test("goes from the raters to the adjudicator, and back if a sheet is reopened", async () => {
    const [x, y, judge] = made.task.people;
    const [xs, , judges] = made.links.map((link) => ({ token: tokenOf(link) }));
    await expect(api(lab, "/sheet/finish", xs)).rejects.toThrow("6 items lack an answer");
    await expect(api(lab, "/sheet/finish", judges)).rejects.toThrow("opens when every rater has finished");
    const whole = await filled(x);
    expect(await api(lab, `/raters/${x.id}/sheet.csv`, whole)).toMatchObject({ stage: "labelling", report: null });
    await expect(api(lab, "/sheet/upload", { ...xs, ...whole })).rejects.toThrow("has been handed in");

    expect(await api(lab, `/raters/${y.id}/sheet.csv`, await filled(y, 2))).toMatchObject({ report: null });
    expect((await api(lab, "/sheet", judges)).items.map(({ answers }) => answers)).toEqual([{}, {}]);
    expect((await fileAt(`/annotations/${made.task.id}/labels.csv`)).status).toBe(409);
    const answered = async () => (await (await fileAt(`/raters/${x.id}/sheet.csv`)).text()).match(/,[ab]\r?$/gm);
    expect(await answered()).toBeNull();
    expect((await api(lab, "/sheet", xs)).items.flatMap(({ answers }) => Object.keys(answers))).toEqual([]);
    const { stage, report } = await api(lab, `/raters/${judge.id}/sheet.csv`, await filled(judge, 1));
    expect([stage, report.questions[0]]).toMatchObject([
      "done",
      {
        consensus: { intended: 5, opposite: 1 },
        matches: { bothMatched: { hits: 4, n: 6 }, consensus: { hits: 5, n: 6 } },
      },
    ]);

    expect(await answered()).toHaveLength(6);

    expect(await api(lab, `/raters/${y.id}/state`, { finished: false })).toMatchObject({ stage: "labelling" });
    expect(await api(lab, `/raters/${y.id}/state`, { finished: true })).toMatchObject({ stage: "adjudicating" });
  });
});

describe("bundles of every kind of run", () => {
  const names = ["first", "second", "cup", "table-talk"];
  const bundles = {};
  let target: Lab;

  beforeAll(async () => {
    await lab.run({ ...SMALL, name: "second", baseline: "first", arms: [PIRATE] });
    const [{ id, game }] = await lab.sql(
      "SELECT id, game_id AS game FROM runs JOIN run_games ON run_id = id WHERE name = 'first'",
    );
    const child = { id: crypto.randomUUID(), kind: "trace", name: `trace:${id}`, parentId: id, status: "paused" };
    const spec = { games: 0, seed: 1, concurrency: 1, budgetUsd: null, prices: {}, models: { player: "sim/fair" } };
    const state = { simulated: true, versions: { ceteris: "0", rules: 0, prompts: 1 } };
    await createRun(
      lab.services.database,
      { ...child, spec, ...state },
      taskRows(child.id, [{ name: "one", input: [1] }]),
    );

    await api(lab, "/tournaments", {
      name: "cup",
      deals: 1,
      options: SMALL.options,
      entrants: [{ model: "sim/fair" }],
    });
    await lab.finished("tournaments/cup");
    const transcript = await loadGame(lab.services.database, game);
    const logged = { file: "one.log", format: "aiwolf", notes: [], playedBy: {}, game: "werewolf", transcript };
    await importGame(lab.services, logged, "table-talk");
    await newTask("table-talk", { name: "manners" });

    for (const name of names) bundles[name] = (await lab.export(name, newFolder())).folder;
    target = await testLab();
  });

  test("include imported talk, which has no meaning to keep and no label to match", async () => {
    const [{ people }] = await tasksOf("table-talk");
    const [, , header] = parse(await (await fileAt(`/raters/${people[0].id}/sheet.csv`)).text(), {
      relax_column_count: true,
    });
    expect(header).toEqual(["item", "speaker", "text", "strategy", "confidence"]);
  });

  test("hold no rater's token, nor its hash", async () => {
    const hashes = (await lab.sql("SELECT hash FROM rater_tokens")).map(({ hash }) => hash);
    const secrets = new RegExp([...made.links.map(tokenOf), ...hashes].join("|"));
    for (const path of filesIn(bundles.first)) expect(read(bundles.first, path)).not.toMatch(secrets);
  });

  test("hold the labels of an unfinished task under seals that all differ", () => {
    const answers = read(bundles.first, "jsonl/labels.jsonl").match(/sealed:\w+/g);
    expect(new Set(answers).size).toBe(14);
    for (const path of filesIn(bundles.first).filter((path) => path.includes("labels")))
      expect(read(bundles.first, path)).not.toMatch(/intended|opposite/);
  });

  test("open a study whose baseline's own study is absent", async () => {
    await restore(target, bundles.second);
    for (const below of ["/findings", "/games/1", "/rewrites"])
      expect(await api(target, `/studies/second${below}`)).toEqual(await api(lab, `/studies/second${below}`));
    // The calls of the baseline games stay with the study that made them.
    const { sent, ...result } = await api(lab, "/studies/second");
    expect(await api(target, "/studies/second")).toEqual({
      ...result,
      sent: sent.filter(({ duty }) => duty !== "borrowed games"),
    });
    const ofReplays = async (where) =>
      (await api(where, "/studies/second/checks")).filter(({ arm }) => arm !== "baseline games");
    expect(await ofReplays(target)).toEqual(await ofReplays(lab));
    expect(await api(target, "/studies/second/games/1/calls?step=1")).toEqual([]);
  });

  test.each([
    ["games", "here already in another run, with other moves", ([game]) => game.steps.pop()],
    ["runs", 'line 2: name: it must be "trace:', ([, child]) => Object.assign(child, { name: "a-study" })],
    ["raters", "one adjudicator", (raters) => raters.pop()],
    ["labels", "line 1: its task has no such", ([label]) => Object.assign(label, { answer: "a" })],
  ])("are refused when their %s are wrong", async (table, cause, edit) => {
    const out = copyOf(bundles.first, newFolder());
    editTable(out, table, edit);
    await expect(restore(target, out)).rejects.toThrow(cause);
  });

  test("restore every row once, though they share games", async () => {
    for (const name of names)
      expect(await restore(target, bundles[name])).toMatchObject({ study: name, added: name !== "second" });
    expect(await valuesOf(target)).toEqual(await valuesOf(lab));
    for (const path of ["/tournaments/cup", "/imports/table-talk/games/1", "/studies/second/games/1/calls?step=1"])
      expect(await api(target, path)).toEqual(await api(lab, path));
    const [task] = await tasksOf("first");
    expect(await tasksOf("first", target)).toEqual([
      { ...task, people: task.people.map((each) => ({ ...each, linked: false })) },
    ]);
  });

  test("are not dropped in silence when they have labels that the copy here lacks", async () => {
    const [{ people }] = await tasksOf("table-talk");
    const token = tokenOf(await api(lab, `/raters/${people[0].id}/link`, {}));
    const [{ id }] = (await api(lab, "/sheet", { token })).items;
    await api(lab, "/sheet/labels", { token, labels: [{ item: id, question: "strategy", answer: "bald" }] });
    const later = await lab.export("import:table-talk", newFolder());
    await expect(restore(target, later.folder)).rejects.toThrow("the bundle has labels that it lacks");
  });
});

test("a rater's link can't change a strategy once its original has been shown", async () => {
  await lab.run({ ...SMALL, name: "manners", replay: "probe", arms: ["politeness.all_negative"] });
  const token = tokenOf((await newTask("manners", { name: "fixed" })).links[0]);
  const [{ id: item }] = (await api(lab, "/sheet", { token })).items;
  const give = (question, answer) => api(lab, "/sheet/labels", { token, labels: [{ item, question, answer }] });
  for (const given of [
    "strategy bald",
    "strategy positive",
    "confidence low",
    "confidence low",
    "meaning no",
    "meaning yes",
  ])
    await give(...given.split(" "));
  await expect(give("strategy", "negative")).rejects.toThrow("was saved as positive before its original was shown");
  const csv = `item,strategy,confidence,meaning\n${item},positive,high,yes`;
  await expect(api(lab, "/sheet/upload", { token, file: "f.csv", csv })).rejects.toThrow("was saved as low");
});
