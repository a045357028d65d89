import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { freePort, hasRedis, startRedis, type TestServer } from "../../../../tests/servers";
import { startChild } from "../database/child.fixture";
import { openRedis, type SharedLimits } from "./open";

const never = new AbortController().signal;
setMaxListeners(0, never);
const isPending = (promise: Promise<unknown>, ms = 150) => Promise.race([promise.then(() => false), sleep(ms, true)]);

test("a Redis that can't be reached gets one message, without the password", async () => {
  const port = await freePort();
  await expect(openRedis(`redis://:hunter2@127.0.0.1:${port}`)).rejects.toMatchObject({
    code: "bad_input",
    message: `Can't connect to REDIS_URL (127.0.0.1:${port}): connect ECONNREFUSED 127.0.0.1:${port}.`,
  });
});

describe.skipIf(!hasRedis)("limits shared through Redis", () => {
  let server: TestServer;
  let a: SharedLimits;
  let b: SharedLimits;
  beforeAll(async () => {
    server = await startRedis();
    [a, b] = await Promise.all([openRedis(server.url), openRedis(server.url)]);
  });
  afterAll(async () => {
    await Promise.all([a.close(), b.close()]);
    await server.stop();
  });

  test("workers fill a provider's limit, never pass it, and share it evenly", async () => {
    const order: SharedLimits[] = [];
    let [inFlight, most] = [0, 0];
    const call = async (worker: SharedLimits) => {
      const release = await worker.slots.acquire("even", 6, never);
      order.push(worker);
      most = Math.max(most, ++inFlight);
      await sleep(3);
      inFlight--;
      release();
      release();
    };
    await Promise.all([...Array(300).fill(a), ...Array(100).fill(b)].map(call));
    expect(most).toBe(6);
    // First come, first served would give b none of these.
    expect(order.slice(0, 150).filter((worker) => worker === b).length).toBeGreaterThan(50);
  });

  test("a worker's urgent call goes before its others", async () => {
    const release = await b.slots.acquire("urgent", 1, never);
    const order = [];
    const calls = [false, false, true].map(async (urgent) => {
      const done = await a.slots.acquire("urgent", 1, never, urgent);
      order.push(urgent);
      done();
    });
    release();
    await Promise.all(calls);
    expect(order).toEqual([true, false, false]);
  });

  test("providers don't share a limit, and an aborted wait holds nothing", async () => {
    const release = await a.slots.acquire("one", 1, never);
    (await b.slots.acquire("another", 1, never))();
    const stop = new AbortController();
    const waiting = b.slots.acquire("one", 1, stop.signal);
    expect(await isPending(waiting)).toBe(true);
    stop.abort(new Error("stopped"));
    await expect(waiting).rejects.toThrow("stopped");
    release();
    (await a.slots.acquire("one", 1, never))();
  });

  test("a living worker keeps its slot and its reservation, and a killed one's come back", async () => {
    const child = startChild("hold-limits", { redisUrl: server.url });
    await child.said("holding");
    const slot = a.slots.acquire("held", 1, never);
    const money = a.budget({ runId: "held", capUsd: 1, readSpent: async () => 0 }).reserve(1, never);
    expect(await isPending(Promise.race([slot, money]), 6000)).toBe(true);
    await child.kill();
    (await slot)();
    (await money)(0);
  });

  test("a reservation waits for others in flight, and is refused only for what is spent", async () => {
    let spent = 0.3;
    const options = { runId: randomUUID(), capUsd: 1, readSpent: async () => spent };
    const settle = await a.budget(options).reserve(0.6, never);
    const next = b.budget(options).reserve(0.6, never);
    expect(await isPending(next)).toBe(true);
    spent += 0.1;
    settle(0.1);
    (await next)(0);
    await expect(b.budget(options).reserve(0.61, never)).rejects.toMatchObject({
      cause: "budget",
      message: expect.stringContaining("$0.4 of the $1 budget is spent"),
    });
  });

  test.each([false, true])("workers spend up to the cap and no further (Redis wiped midway: %s)", async (wipe) => {
    let cents = 0;
    let restarted: Promise<void> | undefined;
    // The figure is already old when it arrives, as a query's is.
    const options = { runId: randomUUID(), capUsd: 3, readSpent: () => sleep(2, cents / 100) };
    const spend = async (budget: ReturnType<SharedLimits["budget"]>) => {
      for (;;) {
        const settle = await budget.reserve(0.02, never);
        await sleep(3);
        if (++cents === 280 && wipe) restarted = server.restart();
        settle(0.01);
      }
    };
    const budgets = [a.budget(options), b.budget(options)];
    const ends = await Promise.allSettled(budgets.flatMap((budget) => Array(10).fill(budget)).map(spend));
    await restarted;
    expect(ends.map((end) => end.status === "rejected" && end.reason.cause)).toEqual(Array(20).fill("budget"));
    expect(cents).toBe(299);
  });

  test("slots held through a wipe still count", async () => {
    const release = await a.slots.acquire("wiped", 1, never);
    const waiting = b.slots.acquire("wiped", 1, never);
    await isPending(waiting);
    await server.restart();
    expect(await isPending(waiting, 3500)).toBe(true);
    release();
    (await waiting)();
  });

  test("a long outage pauses those who wait", async () => {
    const impatient = await openRedis(server.url, 300);
    await server.restart(async () => {
      await expect(impatient.slots.acquire("away", 1, never)).rejects.toMatchObject({ cause: "outage" });
      await expect(impatient.ping()).rejects.toMatchObject({ cause: "outage" });
    });
    await expect.poll(() => impatient.ping().then(() => "up"), { timeout: 20_000 }).toBe("up");
    await impatient.close();
  });
});
