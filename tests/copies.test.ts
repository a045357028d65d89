import { analyzeStudy, checkStudy, dealOf, parseOutcomeTable } from "@ceteris/experiment";
import { clustersOfRun, dealGames } from "@ceteris/store";
import { expect, it, vi } from "vitest";
import { addRun } from "../packages/store/src/database/database.fixture";
import { testLab } from "./lab.fixture";

const { api, send, finished, services } = await testLab();

const characters = ["Buy.", "Sell."].map((goal) => ({ name: "Ada", goal }));
const scenarios = ["A shop.", "A farm."].map((setting) => ({
  name: "a",
  setting,
  relationship: "friends",
  characters,
}));
const options = { scenarios, maxTurns: 8 };
const STUDY = { name: "two", game: "sotopia", options, games: 8, controls: 1, replicates: 1, arms: ["range.low"] };
await api("studies", STUDY);
await finished("studies/two");
const result = await api("studies/two");
const EFFECT = `contrast=${encodeURIComponent("range.low - control")}&outcome=speaker_goal`;

it("tests 8 games on 2 scenarios as 2 clusters, with every unit kept", () => {
  const effect = result.effects.find(
    ({ contrast, outcome }) => contrast === "range.low - control" && outcome === "speaker_goal",
  );
  expect(result.counts).toMatchObject({ games: 8, clusters: 2, units: 16 });
  expect(effect).toMatchObject({ games: 2, units: 16, ci: null });
  expect(new Set(result.verdicts.map(({ verdict }) => verdict))).toEqual(new Set(["inconclusive"]));
  expect(result.notes.join(" ")).toMatch(/The 8 games are 2 clusters.*With under 6 clusters there is no interval/);
});

it("gives the same effects from outcomes.csv", async () => {
  const rows = parseOutcomeTable(await (await send("studies/two/outcomes.csv")).text(), "outcomes.csv");
  expect(analyzeStudy(result.spec, rows).effects).toEqual(result.effects);
});

it("drills down by cluster, and leads from each unit to its own game", async () => {
  expect(await api(`studies/two/by-game?${EFFECT}`)).toMatchObject([
    { game: 1, units: 8 },
    { game: 2, units: 8 },
  ]);
  const { items } = await api(`studies/two/by-unit?${EFFECT}&game=2&sort=order`);
  expect(items.map(({ game, unit }) => `${game} ${unit}`)).toEqual(
    [2, 4, 6, 8].flatMap((game) => [`${game} d1-P1`, `${game} d1-P2`]),
  );
  expect((await api("studies/two/games")).items.map(({ copyOf }) => copyOf ?? 0)).toEqual([0, 0, 1, 2, 1, 2, 1, 2]);
});

it("counts clusters in the estimate, the manipulation check, the plan and the report", async () => {
  expect(JSON.stringify(await api("drafts/estimate", STUDY))).toContain("The 8 games can be at most 2 clusters");
  expect(result.manipulations[0].reason).toContain("six clusters and this has 2");
  expect(JSON.stringify(await api("studies/two/plan", { effect: 1 }))).toMatch(/clusters/);
  expect(await (await send("studies/two/report.md")).text()).toContain("were one cluster, which left 2");
});

it("counts clusters in a validation", async () => {
  const { id } = (await api(`runs/${result.id}/validations`, { parts: ["natural"] })).validation;
  await finished(`validations/${id}`);
  const { cluster, results } = await api(`validations/${id}`);
  expect(cluster).toBe("cluster");
  expect(new Set(results.natural.utterances.map(({ game, cluster = game }) => cluster))).toEqual(new Set([1, 2]));
});

it("counts a tournament's deals by their scenarios", async () => {
  const entrants = ["fair", "biased"].map((name) => ({ name, model: `sim/${name}` }));
  await api("tournaments", { name: "t", game: "sotopia", options, deals: 6, entrants });
  await finished("tournaments/t");
  const { deals, clusters, differences, notes } = await api("tournaments/t");
  expect([deals, clusters, differences[0].ci]).toEqual([6, 2, null]);
  expect(notes).toEqual([expect.stringContaining("The 6 deals are 2 clusters")]);
});

it("joins stored games only once they have ended, and reads each of them once", async () => {
  const { database } = services;
  const run = { id: await addRun(database), spec: checkStudy({ name: "w", arms: ["range.low"] }) };
  await database.query("UPDATE runs SET status = 'paused' WHERE id = $1", [run.id]);
  await dealGames(database, run.id, 3, () => dealOf(run.spec, 1));
  expect(await clustersOfRun(database, run)).toEqual([1, 2, 3]);
  await database.query("UPDATE run_games SET status = 'done' WHERE run_id = $1 AND number > 1", [run.id]);
  expect(await clustersOfRun(database, run)).toEqual([1, 2, 2]);
  const query = vi.fn(database.query);
  expect(await clustersOfRun({ ...database, query }, run)).toEqual([1, 2, 2]);
  expect(query).toHaveBeenCalledOnce();
});
