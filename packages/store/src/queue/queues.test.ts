import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { TestServer } from "../../../../tests/servers/process";
import { hasRedis, startRedis } from "../../../../tests/servers/redis";
import { openQueues } from "../on-demand";
import type { Queues, RunJob } from "./jobs";

const baseline = (runId: string, number: number): RunJob => ({ kind: "baseline", runId, number });
const replay = (runId: string, id: number): RunJob => ({ kind: "replay", runId, replayId: String(id) });
const replays = (runId: string, count: number) => Array.from({ length: count }, (_, id) => replay(runId, id));
const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 60_000 });

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}

for (const kind of ["in memory", "on Redis"]) {
  const isShared = kind === "on Redis";
  describe.skipIf(isShared && !hasRedis)(`queues ${kind}`, () => {
    let redis: TestServer | undefined;
    let queues: Queues;
    const errors: Error[] = [];
    beforeAll(async () => {
      redis = isShared ? await startRedis() : undefined;
      queues = await openQueues(redis?.url, (error) => errors.push(error));
    });
    afterAll(async () => {
      await queues.close();
      await redis?.stop();
    });

    test("baselines come first, then replays in order, each once", async () => {
      const run = randomUUID();
      await queues.add(run, [replay(run, 9), replay(run, 3), baseline(run, 1), replay(run, 9)]);
      await queues.add(run, [replay(run, 5), baseline(run, 0), replay(run, 3)]);
      expect(await queues.size(run)).toBe(5);
      expect(await queues.size(randomUUID())).toBe(0);
      const seen: RunJob[] = [];
      const worker = await queues.work(run, 1, async (job) => void seen.push(job));
      await eventually(() => queues.size(run)).toBe(0);
      await worker.close();
      expect(seen).toEqual([baseline(run, 1), baseline(run, 0), replay(run, 9), replay(run, 3), replay(run, 5)]);
      expect(errors).toEqual([]);
    });

    test("a job can't be added while active, but can once it has ended or thrown", async () => {
      const run = randomUUID();
      const { opened, open } = gate();
      let starts = 0;
      const worker = await queues.work(run, 4, async () => {
        starts++;
        await opened;
        if (starts === 1) throw new Error("failed");
      });
      await queues.add(run, [baseline(run, 1)]);
      await eventually(() => starts).toBe(1);
      await queues.add(run, [baseline(run, 1)]);
      expect(await queues.size(run)).toBe(1);
      open();
      for (const expected of [1, 2, 3]) {
        await eventually(() => queues.size(run)).toBe(0);
        expect(starts).toBe(expected);
        await queues.add(run, [baseline(run, 1)]);
      }
      await worker.close();
    });

    test("a thousand jobs run at once; closing waits for them and leaves the rest", async () => {
      const run = randomUUID();
      const { opened, open } = gate();
      let [started, ended] = [0, 0];
      await queues.add(run, replays(run, 1010));
      const worker = await queues.work(run, 1000, async () => {
        started++;
        await opened;
        ended++;
      });
      await eventually(() => started).toBe(1000);
      const closed = worker.close();
      setTimeout(open, 100);
      await closed;
      expect([started, ended, await queues.size(run)]).toEqual([1000, 1000, 10]);
      await queues.clear(run);
    });

    test("clearing drops another worker's active jobs, so that they can be added again at once", async () => {
      const run = randomUUID();
      const others = isShared ? await openQueues(redis.url) : queues;
      let stuck = 0;
      await others.add(run, replays(run, 3));
      await others.work(run, 2, () => new Promise(() => stuck++));
      await eventually(() => stuck).toBe(2);
      if (isShared) await others.close();
      await queues.clear(run);
      expect(await queues.size(run)).toBe(0);
      await queues.add(run, replays(run, 3));
      let done = 0;
      const worker = await queues.work(run, 3, async () => void done++);
      await eventually(() => done).toBe(3);
      await worker.close();
    });

    test.runIf(!isShared)("jobs that wait go on in whole waves, in order, though some fail", async () => {
      const run = randomUUID();
      const ends = [];
      const seen = [];
      await queues.add(run, replays(run, 12));
      await sleep(1);
      const hold = (job) => new Promise((resolve, reject) => ends.push(seen.push(job) % 4 ? resolve : reject));
      const worker = await queues.work(run, 5, hold, 3);
      const started = [];
      while (ends.length > 0) {
        started.push(seen.length);
        ends.shift()();
        await sleep(1);
      }
      await worker.close();
      expect(started).toEqual([5, 5, 5, 8, 8, 8, 11, 11, 11, 12, 12, 12]);
      expect(seen).toEqual(replays(run, 12));
    });

    test.runIf(isShared)("a worker outlives a restart, and doesn't start a job it is running", async () => {
      const run = randomUUID();
      const { opened, open } = gate();
      const seen: RunJob[] = [];
      const worker = await queues.work(run, 5, async (job) => {
        seen.push(job);
        await opened;
      });
      await queues.add(run, replays(run, 1));
      await eventually(() => seen.length).toBe(1);
      await redis.restart(() => sleep(300));
      await queues.add(run, replays(run, 3));
      await eventually(() => seen.length).toBe(3);
      open();
      await eventually(() => queues.size(run)).toBe(0);
      await worker.close();
      expect(seen).toEqual(replays(run, 3));
    });
  });
}
