import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { freePort, type TestServer } from "../../../../tests/servers/process";
import { hasRedis, startRedis } from "../../../../tests/servers/redis";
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

  test("a worker's calls go in the order of their ranks", async () => {
    const release = await b.slots.acquire("ranked", 1, never);
    const order = [];
    const calls = [7, 3, -1].map(async (rank) => {
      const done = await a.slots.acquire("ranked", 1, never, rank);
      order.push(rank);
      done();
    });
    release();
    await Promise.all(calls);
    expect(order).toEqual([-1, 3, 7]);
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

  test("a living worker keeps its slot, and a killed one's comes back", async () => {
    const child = startChild("hold-limits", { redisUrl: server.url });
    await child.said("holding");
    const slot = a.slots.acquire("held", 1, never);
    expect(await isPending(slot, 6000)).toBe(true);
    await child.kill();
    (await slot)();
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
