import crypto, { hash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { talkativeLog } from "../packages/features/src/import/recorded.fixture";
import { api as request } from "./bundle.fixture";
import { until } from "./ceteris.fixture";
import { afterFile, newFolder, newHome } from "./home.fixture";
import { testLab } from "./lab.fixture";
import { chats, quiz } from "./scene-features.fixture";
import { startStandIn } from "./stand-in/server";
import { REFINER_RECIPE, standInTrainer } from "./trainer.fixture";

const standIn = await startStandIn({ seed: "frozen" });
afterFile(() => standIn.close());
const env = { CETERIS_HOME: newHome(), STANDIN_BASE_URL: standIn.url, ...standInTrainer(newFolder()) };
let lab = await testLab(env);

const api = (path, body?) => request(lab, path, body);
const idOf = async (name) => (await lab.sql(`SELECT id FROM runs WHERE name = '${name}'`))[0]?.id;
const newest = async () => (await lab.sql("SELECT id FROM runs ORDER BY created_at DESC LIMIT 1"))[0]?.id;

async function restart() {
  await lab.close();
  lab = await testLab(env);
}

async function stopped(id) {
  await until(async () => {
    await lab.joinRuns();
    await lab.services.scheduler.settled(id);
    return (await api(`/runs/${id}`)).status !== "running";
  });
  return api(`/runs/${id}`);
}

/** Launches a run, and gives its id once it is done. */
async function finished(path, body) {
  await api(path, body);
  const id = await newest();
  expect(await stopped(id)).toMatchObject({ status: "done" });
  return id;
}

/** Fields that differ between two runs of the same thing, or that only advise the reader. */
const UNFROZEN = ["createdAt", "finishedAt", "progress", "notes", "seconds", "threads"];
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

function settled(value) {
  if (typeof value === "string") return value.replace(UUID, "ID");
  // The last digits of a sum depend on its order, and those of a logarithm on the version of Node.
  if (typeof value === "number") return Math.abs(value) < 1e-12 ? 0 : Number(value.toPrecision(9));
  if (Array.isArray(value)) return value.map(settled);
  if (!value || typeof value !== "object") return value;
  const keys = Object.keys(value).filter((key) => !UNFROZEN.includes(key));
  return Object.fromEntries(keys.sort().map((key) => [key, settled(value[key])]));
}

/** Each part as it is if it is short, and otherwise as its size and a hash. */
function summaryOf(parts) {
  const summaries = Object.entries(settled(parts)).map(([name, part]) => {
    const text = JSON.stringify(part);
    const size = Array.isArray(part) ? `${part.length} rows` : "hash";
    return [name, text.length <= 100 ? text.replaceAll('"', "") : `${size} ${hash("sha256", text).slice(0, 12)}`];
  });
  return Object.fromEntries(summaries);
}

function expectFrozen(parts) {
  const { FROZEN_OUTPUT } = process.env;
  if (FROZEN_OUTPUT) {
    const name = expect.getState().currentTestName?.replace(/\W+/g, "-");
    mkdirSync(FROZEN_OUTPUT, { recursive: true });
    writeFileSync(join(FROZEN_OUTPUT, `${name}.json`), JSON.stringify(settled(parts), null, 1));
  }
  expect(summaryOf(parts)).toMatchSnapshot();
}

/** Only these fields are frozen, so that a reply may gain others. */
function fields(reply, names) {
  expect(Object.keys(reply)).toEqual(expect.arrayContaining(names.split(" ")));
  return Object.fromEntries(names.split(" ").map((name) => [name, reply[name]]));
}

async function sortedRows(query) {
  const texts = (await lab.sql(query)).map((row) => JSON.stringify(settled(row)));
  return texts.sort().map((text) => JSON.parse(text));
}

/** A prompt is stored as the hashes of its passages. A call that was made twice would be there as a copy. */
const callsOf = (id) =>
  sortedRows(`SELECT branch, step, seat, path, copy, model, digest, prompt, temperature, reply, invalid
    FROM calls WHERE run_id = '${id}'`);

/** A run's calls, and what it stored of its games and replays. */
async function storedBy(id) {
  const replays = `SELECT p.id, concat_ws('/', u.game_number, u.name, p.arm, p.replicate, p.listener) AS source
    FROM replays p JOIN units u ON u.id = p.unit_id WHERE p.run_id = '${id}'`;
  const sources = `(${replays} UNION ALL SELECT game_id, number::text FROM run_games WHERE run_id = '${id}') s`;
  const rowsOf = (table, key, columns) =>
    sortedRows(`SELECT source, ${columns} FROM ${sources} JOIN ${table} t ON t.${key} = s.id`);
  const tables = {
    calls: await callsOf(id),
    games: await rowsOf("games", "id", "seed, seats, steps, events, probes, result"),
    replays: await rowsOf("replays", "id", "status, calls, rewrites, fallbacks, outcomes"),
    replay_transcripts: await rowsOf("replay_transcripts", "replay_id", "steps, events, probes, result"),
    utterances: await rowsOf("utterances", "source_id", "statement, position, speaker, predicate, delivered, original"),
    trust_scores: await rowsOf("trust_scores", "source_id", "position, round, measure, rater, target, value"),
    votes: await rowsOf("votes", "source_id", "position, ballot, voter, target, weight, by_default"),
    rewrites: await rowsOf("rewrites", "replay_id", "statement, verdict, delivered, tokens_changed, attempts"),
  };
  const filled = Object.entries(tables).filter(([, rows]) => rows.length > 0);
  return Object.fromEntries(filled.map(([name, rows]) => [`table ${name}`, rows]));
}

async function outputsOfStudy(name, more = "") {
  const result = await api(`/studies/${name}`);
  return {
    ...(await storedBy(result.id)),
    ...fields(result, `counts control effects verdicts positiveControls nullControls manipulations ${more}`.trim()),
    plan: result.plan.hash,
  };
}

const SMALL = { games: 1, replicates: 1, controls: 1 };
const WEREWOLF = {
  ...SMALL,
  name: "werewolf",
  games: 2,
  arms: ["range.low", "politeness.trust_bald"],
  models: { player: "sim/biased" },
};
const STUDIES = [
  WEREWOLF,
  ...["avalon", "onuw", "among-us", "sotopia"].map((game) => ({ ...SMALL, name: game, game, arms: ["range.low"] })),
  quiz,
  chats,
];

describe("a simulated run is unchanged", () => {
  test.each(STUDIES)("study $name", async (study) => {
    await finished("/studies", study);
    expectFrozen(await outputsOfStudy(study.name));
  });

  test("study of compared listeners", async () => {
    const models = { listeners: ["sim/fair", "sim/biased"] };
    await finished("/studies", {
      ...SMALL,
      name: "compared",
      games: 6,
      arms: ["style.hedged"],
      replay: "probe",
      models,
    });
    expectFrozen(await outputsOfStudy("compared", "controlByModel interactions"));
  });

  test("preview", async () => {
    const preview = await api("/drafts/preview", WEREWOLF);
    expectFrozen({ ...(await storedBy(await newest())), ...fields(preview, "calls samples") });
  });

  test("what-if", async () => {
    // A what-if draws its own seed.
    const draw = vi.spyOn(crypto, "randomInt").mockReturnValue(7);
    syncBuiltinESMExports();
    onTestFinished(() => {
      draw.mockRestore();
      syncBuiltinESMExports();
    });
    const id = await finished("/studies/werewolf/what-ifs", { game: 1, statement: "s9", text: "Hark!", replicates: 2 });
    expectFrozen({ ...(await storedBy(id)), ...fields(await api(`/what-ifs/${id}`), "original outcomes seats") });
  });

  test("tournament", async () => {
    const entrants = [{ model: "sim/fair" }, { model: "sim/biased", style: "recon" }];
    const id = await finished("/tournaments", { name: "cup", game: "onuw", deals: 6, entrants });
    const result = await api("/tournaments/cup");
    expectFrozen({ ...(await storedBy(id)), ...fields(result, "games wins rates differences lineUps") });
  });

  test("import", async () => {
    for (const number of [1, 2, 3, 4, 5, 6])
      await api("/imports", { collection: "talk", files: [{ path: "game.log", base64: btoa(talkativeLog(number)) }] });
    const collection = await api("/imports/talk");
    expectFrozen({ ...(await storedBy(collection.id)), ...fields(collection, "games formats utterances votes") });
  });

  test("study of imported games", async () => {
    await finished("/studies", {
      name: "heard",
      baseline: "import:talk",
      arms: ["range.low"],
      models: WEREWOLF.models,
    });
    expectFrozen(await outputsOfStudy("heard"));
  });

  test("validation", async () => {
    const id = await finished(`/runs/${await idOf("werewolf")}/validations`, { passages: 4, rewrites: 4 });
    expectFrozen({ ...(await storedBy(id)), ...fields(await api(`/validations/${id}`), "parts results") });
  });

  test("corruption test", async () => {
    const id = await finished("/studies/werewolf/corruption-tests", { items: 2 });
    const [report] = (await api("/studies/werewolf/corruption-tests")).items;
    expectFrozen({ ...(await storedBy(id)), ...fields(report, "complete sensitivity specificity misses") });
  });

  test("trace", async () => {
    const id = await finished("/traces/werewolf/1", {});
    const trace = await api("/traces/werewolf/1");
    expectFrozen({ ...(await storedBy(id)), ...fields(trace, "answers moments messages influences") });
  });

  test("training", async () => {
    const id = await finished("/training", { ...REFINER_RECIPE, name: "refiner" });
    const [{ outcome }, { items }] = [await api("/training/refiner"), await api("/training/refiner/turns")];
    const frozen = fields(outcome, "steps metric before after findings notes");
    expectFrozen({ ...(await storedBy(id)), outcome: frozen, turns: items });
  });

  test("plan from a pilot", async () => {
    expectFrozen({ plan: await api("/studies/quiz/plan", { effect: 0.1 }) });
  });

  test("calibration", async () => {
    await api("/calibration", { game: "onuw", studies: 1, games: [6], bias: [1], replay: ["probe"] });
    await until(async () => (await api("/calibration")).status !== "running");
    expectFrozen(fields(await api("/calibration"), "status conditions"));
  });
});

describe("a paused run resumes after a restart, with no call repeated", () => {
  test("a simulated study ends as the unbroken one did", async () => {
    const { id } = await api("/studies", { ...WEREWOLF, name: "broken" });
    await until(async () => (await api(`/runs/${id}`)).modelCalls > 0);
    await api("/studies/broken/pause", {});
    await restart();
    const paused = await api(`/runs/${id}`);
    await api("/studies/broken/resume", {});
    expect(paused.status).toBe("paused");
    expect(paused.modelCalls).toBeLessThan((await stopped(id)).modelCalls);
    expect(summaryOf(await outputsOfStudy("broken"))).toEqual(summaryOf(await outputsOfStudy("werewolf")));
  });

  const model = "standin/any";
  const TABLE = { game: "onuw", options: { players: 3, talkRounds: 1 } };
  const collect = { ...REFINER_RECIPE.collect, backends: [model] };
  const LAUNCHES = {
    study: () => api("/studies", { ...SMALL, ...TABLE, name: "paid", arms: ["range.low"], models: { player: model } }),
    "what-if": () => api("/studies/paid/what-ifs", { game: 1, statement: "s1", text: "Hark!", replicates: 2 }),
    tournament: () => api("/tournaments", { ...TABLE, name: "paid", deals: 2, entrants: [{ model }] }),
    validation: async () =>
      api(`/runs/${await idOf("werewolf")}/validations`, {
        judge: model,
        parts: ["politeness"],
        games: 1,
        rewrites: 2,
      }),
    corruption: () => api("/studies/werewolf/corruption-tests", { judge: model, items: 2 }),
    trace: () => api("/traces/paid/1", {}),
    training: () => api("/training", { ...REFINER_RECIPE, name: "paid", collect }),
  };

  test.each(Object.keys(LAUNCHES))("a %s asks its provider once for each place", async (kind) => {
    // The account runs dry after a few answers, which pauses the run in the middle of a job.
    const before = standIn.stats.answered;
    standIn.options.quota = before + 5;
    await LAUNCHES[kind]();
    const id = await newest();
    expect(await stopped(id)).toMatchObject({ status: "paused" });
    await restart();
    standIn.options.quota = Number.POSITIVE_INFINITY;
    await api(`/runs/${id}/resume`, {});
    expect(await stopped(id)).toMatchObject({ status: "done" });
    const places = (await callsOf(id)).filter((call) => call.model === model && call.copy === 0);
    expect(standIn.stats.answered - before).toBe(places.length);
  });
});
