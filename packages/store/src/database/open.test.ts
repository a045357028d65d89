import { randomUUID } from "node:crypto";
import { appendFileSync, cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { hasPostgres } from "../../../../tests/servers/postgres";
import { freePort } from "../../../../tests/servers/process";
import { hasRedis, startRedis } from "../../../../tests/servers/redis";
import { openQueues } from "../on-demand";
import { startChild } from "./child.fixture";
import { addRun, migrationsDir, remove, temporaryFolder, testDatabase } from "./database.fixture";
import { insertRows } from "./insert-rows";
import { openDatabase } from "./open";

test("a bad DATABASE_URL gets one message, without the password", async () => {
  const place = `127.0.0.1:${await freePort()}`;
  const refusal = (databaseUrl: string) => openDatabase({ home: "", migrationsDir, databaseUrl }).catch((e) => e);
  expect(await refusal(`postgres://me:hunter2@${place}/lab?password=hunter2`)).toMatchObject({
    code: "bad_input",
    message: `Can't connect to DATABASE_URL (${place}/lab): connect ECONNREFUSED ${place}.`,
  });
  for (const url of ["hunter2", `mysql://me:hunter2@${place}`, `postgres://${place}/hunter2@${place}`]) {
    const { code, message } = await refusal(url);
    expect([code, message]).toEqual(["bad_input", expect.stringMatching(/^DATABASE_URL is not a valid URL/)]);
    expect(message).not.toContain("hunter2");
  }
});

describe.skipIf(!hasPostgres)("on a Postgres server", () => {
  let setUp: Awaited<ReturnType<typeof testDatabase>>;
  beforeAll(async () => {
    setUp = await testDatabase("postgres");
  });
  afterAll(() => setUp.end());

  async function emptyDatabase() {
    const name = `d${randomUUID().slice(0, 8)}`;
    await setUp.database.query(`CREATE DATABASE ${name}`);
    return { ...setUp.options, databaseUrl: setUp.server?.url.replace(/postgres$/, name) };
  }

  function withMigration(sql: string) {
    const folder = temporaryFolder();
    onTestFinished(() => remove(folder));
    cpSync(migrationsDir, folder, { recursive: true });
    mkdirSync(join(folder, "9999_next"));
    writeFileSync(join(folder, "9999_next", "migration.sql"), sql);
    return folder;
  }

  test("starters at once migrate once; a newer or altered database is refused", async () => {
    const older = await emptyDatabase();
    await (await openDatabase(older)).close();
    const newer = { ...older, migrationsDir: withMigration("INSERT INTO passages VALUES (random(), '')") };
    const databases = await Promise.all(Array.from({ length: 5 }, () => openDatabase(newer)));
    expect(await databases[0]?.prisma.passage.count()).toBe(1);
    await Promise.all(databases.map((database) => database.close()));
    await expect(openDatabase(older)).rejects.toThrow(/newer version of Ceteris \(migration 9999_next\)/);
    appendFileSync(join(newer.migrationsDir, "9999_next", "migration.sql"), ";");
    await expect(openDatabase(newer)).rejects.toThrow(/migration 9999_next differs/);
  });

  test("a migration that fails leaves nothing behind", async () => {
    const options = await emptyDatabase();
    const broken = withMigration("CREATE TABLE half (); SELECT 1/0");
    await expect(openDatabase({ ...options, migrationsDir: broken })).rejects.toThrow(/set up .* division by zero/);
    const database = await openDatabase(options);
    expect(await database.query("SELECT to_regclass('half') AS half")).toEqual([{ half: null }]);
    await database.close();
  });

  test("every kind of call waits out a restart, and a transaction starts over", async () => {
    const { database, server } = setUp;
    const { prisma } = database;
    let tries = 0;
    let calls: Promise<unknown[]> | undefined;
    await prisma.$transaction(async (inside) => {
      await inside.passage.create({ data: { id: `try ${++tries}`, text: "" } });
      if (tries > 1) return;
      await server?.restart(async () => {
        calls = Promise.all([
          database.query("SELECT 1 AS n"),
          database.transaction((query) => query("SELECT 2 AS n")),
          prisma.$queryRaw`SELECT 3 AS n`,
          prisma.vote.count(),
          prisma.run.findUnique({ where: { name: "none" } }),
          prisma.$transaction([prisma.vote.count(), prisma.unit.count()]),
        ]);
        await sleep(300);
      });
      await inside.passage.count();
    });
    expect(await calls).toEqual([[{ n: 1 }], [{ n: 2 }], [{ n: 3 }], 0, null, [0, 0]]);
    expect(await prisma.passage.findMany()).toEqual([{ id: "try 2", text: "" }]);
  });

  test("an outage that lasts pauses", async () => {
    const database = await openDatabase({ ...setUp.options, patienceMs: 100 });
    await setUp.server?.restart(async () => {
      await expect(database.query("SELECT 1")).rejects.toMatchObject({ code: "paused", cause: "outage" });
      await expect(database.prisma.run.count()).rejects.toMatchObject({ code: "paused", cause: "outage" });
    });
    await database.close();
  });

  test("a transaction with a failed statement is not reported as stored", async () => {
    const swallowing = setUp.database.transaction((query) => query("SELECT 1/0").catch(() => []));
    await expect(swallowing).rejects.toThrow("rolled back");
  });

  test("inserted rows take defaults, skip conflicts, and keep text as text", async () => {
    const { database } = setUp;
    const [run_id, game_id] = [await addRun(database), randomUUID()];
    const game = { id: game_id, game: "g", rules_version: 1, seed: "1", seats: [], steps: [], events: [], probes: [] };
    await insertRows(database.query, "games", [{ ...game, options: { z: "a\0", a: "\ud800\\u0000" } }]);
    const [stored] = await database.query<{ options: object }>("SELECT options, rounds, result FROM games");
    expect(JSON.stringify(stored)).toBe('{"options":{"z":"a�","a":"�\\\\u0000"},"rounds":-1,"result":null}');
    const error = "'); DROP TABLE runs; -- 😀";
    const rows = Array.from({ length: 4500 }, (_, n) => ({ run_id, game_id, number: n % 4400, error }));
    await insertRows(database.query, "run_games", rows);
    await insertRows(database.query, "run_games", []);
    expect(await database.prisma.runGame.count({ where: { status: "waiting", error } })).toBe(4400);
  });

  test("a process that has closed its database and queues ends, with a job in hand", async () => {
    expect(await startChild("open-and-close", setUp.options).exited).toBe(0);
  });

  test.skipIf(!hasRedis)("on Redis, a killed worker's job goes to another", async () => {
    const redis = await startRedis();
    const options = { ...setUp.options, redisUrl: redis.url, runId: randomUUID() };
    const queues = await openQueues(redis.url);
    const job = { kind: "baseline", runId: options.runId, number: 1 } as const;
    await queues.add(job.runId, [job]);
    const worker = startChild("take-job", options);
    await worker.said("working");
    await worker.kill();
    const tidy = startChild("open-and-close", options);
    expect(await new Promise((resolve) => queues.work(job.runId, 1, async (got) => resolve(got)))).toEqual(job);
    expect(await tidy.exited).toBe(0);
    await redis.restart(() => queues.close());
    await redis.stop();
  });
});
