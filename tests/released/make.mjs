// Made stored.json.br: a database, its bundles and the API's replies, as the first release (commit 7947ccb) wrote them.
// That file stands for what users hold, so it is never made again by later code. Every model in it is simulated.
// Usage: npx tsx tests/released/make.mjs CHECKOUT, where CHECKOUT is a built checkout of that commit.
import { readFileSync, writeFileSync } from "node:fs";
import { mkdtemp, readdir } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync, constants } from "node:zlib";
import { REFINER_RECIPE, standInTrainer } from "../trainer.fixture";

const released = (path) => import(resolve(process.argv[2], path));
const { openLab } = await released("packages/lab/src/index.ts");
const { startStandIn } = await released("tests/stand-in/server.ts");

const home = await mkdtemp(join(tmpdir(), "ceteris-released-"));
const standIn = await startStandIn({ seed: "released" });
const lab = await openLab({ CETERIS_HOME: home, STANDIN_BASE_URL: standIn.url, ...standInTrainer(home) });

async function api(path, body) {
  const init = body && { method: "POST", body: JSON.stringify(body) };
  const response = await lab.handle(new Request(`http://localhost/api${path}`, init));
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return response.json();
}

/** Launches a run, and gives its id once it has stopped. */
async function run(path, body) {
  await api(path, body);
  while ((await lab.sql("SELECT FROM runs WHERE status = 'running'")).length > 0)
    await lab.joinRuns().then(() => sleep(50));
  return (await lab.sql("SELECT id FROM runs ORDER BY created_at DESC LIMIT 1"))[0].id;
}

/** The provider's account runs dry after so many answers, which pauses the run. */
async function paused(answers, path, body) {
  standIn.options.quota = standIn.stats.answered + answers;
  await run(path, body);
  standIn.options.quota = Number.POSITIVE_INFINITY;
}

const SMALL = { replicates: 1, controls: 1, concurrency: 4 };
const TABLE = { game: "onuw", options: { players: 3, talkRounds: 1 } };
const PIRATE = { name: "pirate", prefix: 'Arr, "so"\n😀 ', question: "Which speaker is more of a pirate?" };
const model = "standin/any";
const prices = { [model]: { input: 0.15, output: 0.6 } };
const PAID = { ...SMALL, ...TABLE, models: { player: model }, prices, budgetUsd: 5 };

await api("/arms", PIRATE);
const options = { maxDays: 1, talkRounds: 1, maxUtterances: 2, sheriff: false };
const PILOT = {
  ...SMALL,
  name: "pilot",
  games: 1,
  options,
  arms: ["range.low", PIRATE],
  models: { player: "sim/biased" },
};
const pilot = await run("/studies", PILOT);
await run("/studies/pilot/resume", { games: 2 });
await run("/drafts/preview", PILOT);
const whatIf = await run("/studies/pilot/what-ifs", { game: 1, statement: "s1", text: "Hark!", replicates: 1 });
const validation = await run(`/runs/${pilot}/validations`, { games: 1, passages: 2, rewrites: 2 });
await run("/studies/pilot/corruption-tests", { items: 2 });
await run("/traces/pilot/1", {});
const listeners = { listeners: ["sim/fair", "sim/biased"] };
await run("/studies", {
  ...SMALL,
  ...TABLE,
  name: "compared",
  games: 8,
  arms: [PIRATE],
  replay: "probe",
  models: listeners,
});
await run("/studies", { ...SMALL, name: "sotopia", game: "sotopia", games: 1, arms: [PIRATE] });
await api("/studies/sotopia/archive", {});
await run("/tournaments", {
  ...TABLE,
  name: "cup",
  deals: 2,
  entrants: [{ model: "sim/fair" }, { model: "sim/biased" }],
});
await run("/training", { ...REFINER_RECIPE, name: "refiner" });

const seats = ["VILLAGER", "WEREWOLF", "SEER", "VILLAGER", "POSSESSED"];
const log = [
  ...seats.map((role, at) => `0,status,${at + 1},${role},ALIVE,team,Agent${at + 1}`),
  "1,talk,0,0,1,Please tell us more, because that story is strange.",
  "1,talk,1,0,2,You have no evidence.",
  "1,vote,1,2",
  "1,execute,2,WEREWOLF",
];
await api("/imports", { collection: "talk", files: [{ path: "game.log", base64: btoa(`${log.join("\n")}\n`) }] });

const { links } = await api("/runs/pilot/annotations", {
  name: "pirates",
  arm: "pirate",
  raters: ["a", "b"],
  items: 4,
});
const tokens = links.map(({ path }) => path.split("#")[1]);
for (const token of tokens.slice(0, 2)) {
  const { items, questions } = await api("/sheet", { token });
  const answerTo = ({ shown }) => (shown.text_a.startsWith("Arr") ? "a" : "b");
  const labels = items.map((item) => ({ item: item.id, question: questions[0].name, answer: answerTo(item) }));
  await api("/sheet/labels", { token, labels });
  await api("/sheet/finish", { token });
}

await run("/studies", { ...PAID, name: "paid", games: 1, arms: [PIRATE] });
await paused(2, "/traces/paid/1", {});
await paused(2, "/studies/paid/what-ifs", { game: 1, statement: "s1", text: "Hark!", replicates: 2 });
await paused(2, `/runs/${pilot}/validations`, { judge: model, parts: ["politeness"], games: 1 });
await paused(10, "/tournaments", { ...TABLE, name: "halted", deals: 2, concurrency: 4, entrants: [{ model }] });
await paused(40, "/studies", { ...PAID, name: "halted", games: 2, seed: 2, arms: [PIRATE] });
await api("/studies/halted/looks", {});
await paused(10, "/studies", { ...PAID, name: "gated", games: 1, seed: 3, arms: ["range.low"] });
await paused(5, "/studies", { ...PAID, name: "cancelled", games: 1, seed: 4, arms: [PIRATE] });
await api("/studies/cancelled/cancel", {});

const bundles = {};
for (const name of ["pilot", "paid", "halted", "tournament:cup", "import:talk"]) {
  const { folder } = await lab.export(name, await mkdtemp(join(home, "bundle-")));
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  bundles[name] = Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, "latin1")]));
}

const replies = {};
for (const path of [
  ...["pilot", "compared", "sotopia", "paid"].map((name) => `/studies/${name}`),
  ...["games/1", "games/1/calls?step=3", "rewrites", "corruption-tests"].map((part) => `/studies/pilot/${part}`),
  ...[`/what-ifs/${whatIf}`, `/validations/${validation}`, "/traces/pilot/1", "/runs/pilot/annotations"],
  ...["/tournaments/cup", "/imports/talk", "/imports/talk/games/1", "/training/refiner", "/arms"],
])
  replies[path] = await api(path);

// As Postgres prints them, so that `json` columns keep their text and floats their digits.
const tables = {};
for (const { name } of await lab.sql("SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'"))
  tables[name] = (await lab.sql(`SELECT coalesce(json_agg(t), '[]')::text AS rows FROM ${name} t`))[0].rows;

await Promise.all([lab.close(), standIn.close()]);
const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
const stored = JSON.stringify({ tables, bundles, replies, tokens });
writeFileSync(new URL("stored.json.br", import.meta.url), brotliCompressSync(stored, { params }));
console.log(`The database itself is in ${home}.`);
