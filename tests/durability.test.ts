import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { findingsIn, installation, provider, until } from "./ceteris.fixture";
import { startStandIn } from "./stand-in/server";

const ceteris = installation();
const STUDY = {
  games: 2,
  options: { maxDays: 1, villagers: 2, werewolves: 1, guards: 0, maxUtterances: 2 },
  arms: ["range.low"],
  controls: 1,
  concurrency: 8,
  models: { player: "standin/any" },
  prices: { "standin/any": { input: 1, output: 1 } },
};
const STEADY = { fixed: true, latencyMs: 10 };
const unbroken = {};

beforeAll(async () => {
  const standIn = await startStandIn({ fixed: true });
  Object.assign(unbroken, (await ceteris.run({ ...STUDY, name: "unbroken" }, { STANDIN_BASE_URL: standIn.url })).json);
  await standIn.close();
});

function expectUnbroken({ status, json }) {
  expect(status).toBe(0);
  expect(findingsIn(json)).toEqual(findingsIn(unbroken));
  expect(json.spend.promptTokens).toBe(unbroken.spend.promptTokens);
}

const answered = (standIn, share) => until(() => standIn.stats.answered >= share * unbroken.counts.modelCalls);

it("resumes after kill -9 at any point, repeating only the calls in flight or being stored", async () => {
  const standIn = await provider(STEADY);
  const study = { ...STUDY, name: "killed" };
  const shares = [0.02, 0.15, 0.5, 0.9];
  for (const share of shares) {
    const running = ceteris.launch(study, standIn.env);
    await answered(standIn, share);
    expect((await running.stop("SIGKILL")).status).toBeNull();
  }
  const resumed = await ceteris.run(study, standIn.env);
  expectUnbroken(resumed);
  expect(resumed.json.spend.costUsd).toBeCloseTo(unbroken.spend.costUsd, 9);
  expect(standIn.stats.answered - unbroken.counts.modelCalls).toBeLessThanOrEqual(
    shares.length * STUDY.concurrency * 1.125,
  );
});

it("stops cleanly at Ctrl-C, with every paid call kept, though nothing reads its messages", async () => {
  const standIn = await provider(STEADY);
  const study = { ...STUDY, name: "interrupted" };
  const running = ceteris.launch(study, { ...standIn.env, CETERIS_LOG: "info" });
  running.stopReading();
  await answered(standIn, 0.2);
  const { status, json } = await running.stop("SIGINT");
  expect([status, json.status, json.reason, json.counts.modelCalls]).toEqual([
    3,
    "paused",
    "Interrupted.",
    standIn.stats.answered,
  ]);
  expectUnbroken(await ceteris.run(study, standIn.env));
  expect(standIn.stats.answered).toBe(unbroken.counts.modelCalls);
});

it("gives the same result through rate limits, errors, resets, stalls and wrapped answers", async () => {
  const faults = {
    rateLimit: 0.03,
    serverError: 0.02,
    reset: 0.02,
    stall: 0.008,
    brokenBody: 0.01,
    errorUnder200: 0.02,
    html: 0.01,
    wrapped: 0.3,
    retryAfterMs: 5,
  };
  const standIn = await provider({ fixed: true, seed: "faults", ...faults });
  expectUnbroken(await ceteris.run({ ...STUDY, name: "faulty" }, { ...standIn.env, CETERIS_TIMEOUT_SECONDS: "3" }));
  expect(standIn.stats.faults).toBeGreaterThan(20);
});

it.each([
  ["quota", { quota: 200 }, { quota: Number.POSITIVE_INFINITY }, /quota|credit|billing/i],
  ["key", { key: "the-right-key" }, { key: "" }, /STANDIN_API_KEY/],
  ["outage", { serverError: 1 }, { serverError: 0 }, /503|server/i],
])("pauses with the reason, and resumes to the same result: %s", async (name, broken, mended, reason) => {
  const standIn = await provider({ fixed: true, ...broken });
  const env = { ...standIn.env, STANDIN_API_KEY: "sk-a-secret-key", CETERIS_OUTAGE_SECONDS: "1" };
  const paused = await ceteris.run({ ...STUDY, name }, env);
  expect([paused.status, paused.json.status, paused.json.reason, paused.json.effects]).toEqual([
    3,
    "paused",
    expect.stringMatching(reason),
    [],
  ]);
  expect(paused.stdout + paused.stderr).not.toContain("a-secret-key");
  Object.assign(standIn.options, mended);
  expectUnbroken(await ceteris.run({ ...STUDY, name }, env));
  expect(standIn.stats.answered).toBe(unbroken.counts.modelCalls);
});

it("stores no key", () => {
  const files = readdirSync(ceteris.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const holding = (text) =>
    files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(text)).length;
  expect(holding("standin/any")).toBeGreaterThan(0);
  expect(holding("a-secret-key")).toBe(0);
});

it("never spends past its budget, and goes on when that is raised", async () => {
  const standIn = await provider(STEADY);
  const budgetUsd = unbroken.spend.costUsd / 2;
  const { status, json } = await ceteris.run({ ...STUDY, name: "budget", budgetUsd }, standIn.env);
  const billed = (standIn.stats.promptTokens + standIn.stats.completionTokens) / 1e6;
  expect([status, json.reason]).toEqual([3, expect.stringContaining("budget")]);
  expect(json.spend.costUsd).toBeCloseTo(billed, 9);
  expect(billed).toBeLessThanOrEqual(budgetUsd);
  expect(billed).toBeGreaterThan(0.9 * budgetUsd);
  expectUnbroken(await ceteris.run({ ...STUDY, name: "budget", budgetUsd: 100 }, standIn.env));
});

it("pauses early when a model's answers are mostly invalid", async () => {
  const standIn = await provider({ reply: "I would rather not." });
  const { status, json } = await ceteris.run({ ...STUDY, name: "invalid", games: 30 }, standIn.env);
  expect([status, json.reason]).toEqual([3, expect.stringMatching(/invalid|could not be used/)]);
  expect(standIn.stats.answered).toBeLessThan(60);
});

it("pauses when games keep failing, and makes no move of a failure", async () => {
  const standIn = await provider({ fixed: true, contextTokens: 1100 });
  const { status, json } = await ceteris.run({ ...STUDY, name: "too-long" }, standIn.env);
  expect([status, json.reason]).toEqual([3, expect.stringMatching(/2 games .* kept failing.*(context|too long)/)]);
  standIn.options.contextTokens = Number.POSITIVE_INFINITY;
  expectUnbroken(await ceteris.run({ ...STUDY, name: "too-long" }, standIn.env));
});

it("pays once when two commands run one study, and the second takes over from the first", async () => {
  const standIn = await provider({ fixed: true, latencyMs: 300 });
  const study = { ...STUDY, name: "twice" };
  const first = ceteris.launch(study, standIn.env);
  await answered(standIn, 0.01);
  const second = ceteris.begin(study, standIn.env);
  await until(() => second.output.stderr.includes("games"));
  expect((await first.stop("SIGKILL")).status).toBeNull();
  standIn.options.latencyMs = 0;
  expectUnbroken(await second.ended);
  expect(standIn.stats.answered - unbroken.counts.modelCalls).toBeLessThanOrEqual(STUDY.concurrency * 1.125);
});

it("runs beside two servers, with its own settings, and outlives the one that owns the database", async () => {
  const [owner, other] = [await ceteris.serve({}, { alone: true }), await ceteris.serve()];
  const standIn = await provider(STEADY);
  const running = ceteris.run({ ...STUDY, name: "beside" }, standIn.env);
  await answered(standIn, 0.3);
  expect((await owner.stop("SIGKILL")).status).toBeNull();
  expectUnbroken(await running);
  expect(standIn.stats.answered).toBe(unbroken.counts.modelCalls);
  expect(findingsIn(await (await fetch(`${other.url}/api/studies/beside`)).json())).toEqual(findingsIn(unbroken));
  expect((await other.stop("SIGTERM")).status).toBe(0);
});
