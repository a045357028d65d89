import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { findingsIn, installation, provider, until } from "./ceteris.fixture";
import { hasPostgres, hasRedis, startPostgres, startRedis } from "./servers";
import { startStandIn } from "./stand-in/server";

const STUDY = {
  games: 4,
  options: { maxDays: 1, villagers: 2, werewolves: 1, guards: 0, maxUtterances: 2 },
  arms: ["range.low"],
  controls: 1,
  concurrency: 12,
  models: { player: "standin/any" },
  prices: { "standin/any": { input: 1, output: 1 } },
};

describe.skipIf(!(hasPostgres && hasRedis) && !process.env.CI)(
  "on Postgres and Redis (skipped where they are not installed)",
  () => {
    const ceteris = installation();
    const servers = {};
    const embedded = {};

    beforeAll(async () => {
      Object.assign(servers, { postgres: await startPostgres(), redis: await startRedis() });
      const standIn = await startStandIn({ fixed: true });
      Object.assign(
        embedded,
        (await ceteris.run({ ...STUDY, name: "embedded" }, { STANDIN_BASE_URL: standIn.url })).json,
      );
      await standIn.close();
    });
    afterAll(() => Promise.all(Object.values(servers).map((server) => server.stop())));

    /** Three workers, each with a key of its own so that the provider can tell them apart. */
    async function crew() {
      const standIn = await provider({ fixed: true, latencyMs: 40 });
      const env = { ...standIn.env, DATABASE_URL: servers.postgres.url, REDIS_URL: servers.redis.url };
      const callers = new Set();
      standIn.onRequest = (_, { authorization }) => callers.add(authorization);
      const workers = [1, 2, 3].map((number) =>
        ceteris.start(["worker"], { ...env, STANDIN_API_KEY: `worker-${number}` }),
      );
      onTestFinished(() => Promise.all(workers.map((worker) => worker.stop("SIGTERM"))));
      await until(() => workers.every(({ output }) => output.stdout.includes("ready")));
      return {
        standIn,
        env,
        workers,
        callers,
        answered: (share) => until(() => standIn.stats.answered >= share * embedded.counts.modelCalls),
      };
    }

    it("shares a study among three workers under one limit, loses one, and gets the embedded result", async () => {
      const { standIn, env, workers, callers } = await crew();
      const running = ceteris.run({ ...STUDY, name: "shared" }, env);
      await until(() => callers.has("Bearer worker-3") && callers.size >= 3);
      await workers[2].stop("SIGKILL");
      const { status, json } = await running;
      expect([status, findingsIn(json)]).toEqual([0, findingsIn(embedded)]);
      expect(standIn.stats.peak).toBe(STUDY.concurrency);
      expect(standIn.stats.answered - embedded.counts.modelCalls).toBeLessThanOrEqual(STUDY.concurrency * 1.125);
      expect((await workers[1].stop("SIGTERM")).status).toBe(0);
      expect(JSON.parse(workers[1].output.stderr.split("\n")[0])).toMatchObject({ level: "info", run: "shared" });
    });

    it("loses nothing when Redis is wiped and Postgres restarts", async () => {
      const { standIn, env, answered } = await crew();
      const running = ceteris.run({ ...STUDY, name: "wiped" }, env);
      await answered(0.3);
      await servers.redis.restart();
      await answered(0.6);
      await servers.postgres.restart();
      const { status, json } = await running;
      expect([status, json.effects, json.counts.replays]).toEqual([0, embedded.effects, embedded.counts.replays]);
      expect(standIn.stats.answered - embedded.counts.modelCalls).toBeLessThanOrEqual(STUDY.concurrency * 1.125);
    });

    it("holds one budget across workers", async () => {
      const { standIn, env, callers } = await crew();
      const budgetUsd = embedded.spend.costUsd / 2;
      const { status } = await ceteris.run({ ...STUDY, name: "budget", budgetUsd }, env);
      await until(() => standIn.stats.inFlight === 0);
      const billed = (standIn.stats.promptTokens + standIn.stats.completionTokens) / 1e6;
      expect([status, callers.size > 1]).toEqual([3, true]);
      expect(billed).toBeLessThanOrEqual(budgetUsd);
      expect(billed).toBeGreaterThan(0.9 * budgetUsd);
    });
  },
);
