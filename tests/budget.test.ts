import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { installation, provider, until } from "./ceteris.fixture";
import { hasPostgres, hasRedis, startPostgres, startRedis } from "./servers";

const [ceteris, elsewhere] = [installation(), installation()];
const PAID = { models: { player: "standin/any" }, prices: { "standin/any": { input: 1, output: 1 } }, concurrency: 8 };
const GAME = {
  ...PAID,
  games: 1,
  options: { maxDays: 1 },
  arms: [{ name: "frank", prefix: "Frankly, " }],
  controls: 1,
};
const SCENE = {
  ...PAID,
  read: "sample",
  scene: {
    items: Array.from({ length: 24 }, (_, index) => ({ answer: `It is ${index} ${index % 3 ? "metres" : "ells"}.` })),
    agents: { grader: { system: "You grade a quiz." } },
    turns: [{ speaker: "student", say: "{{answer}}" }],
    treat: "student",
    ask: { accepted: { of: "grader", question: "Is the student right?", choices: { Yes: 1, No: 0 } } },
  },
  arms: [{ name: "sure", suffix: " Surely." }],
};
const billOf = ({ stats }) => (stats.promptTokens + stats.completionTokens) / 1e6;

function expectWithin({ costUsd, possibleUsd, budgetUsd }, bill) {
  expect(costUsd).toBeLessThanOrEqual(bill + 1e-9);
  expect(bill).toBeLessThanOrEqual(costUsd + possibleUsd + 1e-9);
  expect(bill).toBeLessThanOrEqual(budgetUsd);
}

it("follow-ups spend from their study's budget, at once and from two processes, unless given their own", async () => {
  const standIn = await provider({ latencyMs: 5 });
  const sent = new Set();
  standIn.onRequest = ({ model, top_p }) => sent.add(`${model} ${top_p}`);
  const server = await ceteris.serve(standIn.env);
  onTestFinished(() => server.stop("SIGTERM"));
  const api = async (path, body) => {
    const request = body && {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    };
    const reply = await (await fetch(`${server.url}/api/${path}`, request)).json();
    expect(reply.error).toBeUndefined();
    return reply;
  };
  const ended = (path) => until(() => api(path).then((run) => run.status !== "running" && run));
  const models = { player: { model: "standin/any", as: "own", params: { top_p: 0.9 } } };
  await api("studies", { ...GAME, name: "shared", replay: "probe", models });
  const own = (await ended("studies/shared")).spend;
  expect(own).toMatchObject({ costUsd: expect.closeTo(billOf(standIn), 9), possibleUsd: 0 });
  const budgetUsd = own.costUsd + 0.05;
  await api("studies/shared/resume", { budgetUsd });

  const [{ statement }] = await ceteris.sql("SELECT statement FROM utterances ORDER BY position LIMIT 1");
  const edit = { game: 1, statement, text: "I trust nobody.", replicates: 2 };
  const estimates = await Promise.all([
    api("studies/shared/what-ifs/estimate", edit),
    api("traces/shared/1/estimate", {}),
    api("studies/shared/corruption-tests/estimate", {}),
  ]);
  for (const { costUsd, shared } of estimates)
    expect([costUsd > 0, shared]).toEqual([true, { name: "shared", leftUsd: expect.closeTo(0.05, 9) }]);
  expect(billOf(standIn)).toBeCloseTo(own.costUsd, 9);

  const gateTest = ceteris.start(["corrupt", "shared", "--items", "5", "--json"], standIn.env);
  await until(() => gateTest.output.stderr.includes("About"));
  const followUps = await Promise.all([
    api("studies/shared/what-ifs", edit),
    api("studies/shared/what-ifs", edit),
    api("traces/shared/1", {}).then(({ run }) => run),
    api(`runs/${(await api("studies/shared")).id}/validations`, { parts: ["natural"] }).then(
      ({ validation }) => validation,
    ),
  ]);
  const ends = await Promise.all(followUps.map(({ id }) => ended(`runs/${id}`)));
  expect((await gateTest.ended).json.spend.sharedWith.name).toBe("shared");
  expect(ends[0]).toMatchObject({ status: "paused", reason: expect.stringContaining('budget of "shared"') });
  expect(ends.map(({ spend }) => spend.sharedWith.name)).toEqual(Array(4).fill("shared"));
  const bill = billOf(standIn);
  expect((await api("studies/shared")).spend).toMatchObject({ costUsd: expect.closeTo(bill, 9), ownUsd: own.costUsd });
  expect([bill <= budgetUsd, bill > budgetUsd - 0.02]).toEqual([true, true]);

  await api(`runs/${ends[0].id}/resume`, { budgetUsd: 5 });
  const { status, spend } = await ended(`runs/${ends[0].id}`);
  expect([status, spend.budgetUsd, spend.sharedWith]).toEqual(["done", 5, null]);
  expect(Math.abs(Math.log(spend.costUsd / estimates[0].costUsd))).toBeLessThan(Math.log(2));
  const { costUsd, apartUsd } = (await api("studies/shared")).spend;
  expect([apartUsd, costUsd + apartUsd]).toEqual([spend.costUsd, expect.closeTo(billOf(standIn), 9)]);
  // Every follow-up called the model with its settings, and a bundle keeps those.
  expect([...sent]).toEqual(["any 0.9"]);
  const bundle = join(ceteris.folder, "shared-bundle");
  await ceteris.command(["export", "shared", "--out", bundle, "--minimal"]);
  const imported = await elsewhere.command(["import", bundle]);
  expect(imported.status, imported.stderr).toBe(0);
  const names = "SELECT kind, spec->'entries'->0->>'as' AS name FROM runs ORDER BY id";
  expect(await elsewhere.sql(names)).toEqual(await ceteris.sql(names));
});

it.each([
  ["always break", { alwaysBreak: 0.1 }, /failed \d+ times, while the model answered others/],
  ["are filtered in one arm", { filtered: "ells. Surely" }, /content (policy|filter)/],
])("a study ends though some prompts %s", async (_, faults, cause) => {
  const standIn = await provider({ fixed: true, ...faults });
  const { status, json, stderr } = await ceteris.run({ ...SCENE, name: Object.keys(faults)[0] }, standIn.env);
  expect([status, json?.status], stderr).toEqual([0, "done"]);
  expect(json.progress.failed).toBeGreaterThan(0.05 * json.progress.replaysPlanned);
  expect(json.notes).toContainEqual(expect.stringMatching(cause));
  expect(json.spend).toMatchObject({ costUsd: expect.closeTo(billOf(standIn), 9), possibleUsd: 0 });
});

describe.skipIf(!(hasPostgres && hasRedis) && !process.env.CI)("on Postgres and Redis", () => {
  it("the bill stays within the account and the cap, through billed faults and killed workers", async () => {
    const [postgres, redis] = [await startPostgres(), await startRedis()];
    onTestFinished(() => Promise.all([postgres.stop(), redis.stop()]));
    const standIn = await provider({ latencyMs: 100, billedError: 0.1, billedNoChoice: 0.1, billedReset: 0.02 });
    const env = { ...standIn.env, DATABASE_URL: postgres.url, REDIS_URL: redis.url };
    const study = { ...GAME, name: "killed", games: 4, budgetUsd: 0.4 };
    const worker = ceteris.startAlone(["worker"], env);
    await until(() => worker.output.stdout.includes("ready"));
    const running = ceteris.launch(study, env);
    await until(() => standIn.stats.answered > 60 && standIn.stats.inFlight > 2);
    await Promise.all([worker.stop("SIGKILL"), running.stop("SIGKILL")]);
    const [left] = await ceteris.sql('SELECT cost_usd AS "costUsd", possible_usd AS "possibleUsd" FROM runs', env);
    expect(billOf(standIn)).toBeGreaterThan(left.costUsd);
    expectWithin({ ...left, budgetUsd: 0.4 }, billOf(standIn));
    const { status, json } = await ceteris.run(study, env);
    expect([status, json.reason]).toEqual([3, expect.stringContaining("may have cost")]);
    expectWithin(json.spend, billOf(standIn));
    expect(json.spend.costUsd + json.spend.possibleUsd).toBeLessThanOrEqual(0.4);
  });
});
