import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, it } from "vitest";
import { packedQueue } from "./packs";
import { turns } from "./turns";

const upTo = (count) => Array.from({ length: count }, (_, n) => n);
const replays = (count) => upTo(count).map((n) => ({ kind: "replay", replayId: `r${n}` }));

function queueOf(redis) {
  const held = { entries: [], take: null };
  const queues = {
    add: async (_, entries) => held.entries.push(...entries),
    work: async (_, __, take) => Object.assign(held, { take }),
  };
  return Object.assign(held, { queue: packedQueue({ queues, redis }, "run") });
}

it("packs the jobs of one moment in their order, unless workers share the run", async () => {
  const [alone, shared, jobs] = [queueOf(null), queueOf({}), replays(620)];
  for (const { queue } of [alone, shared]) await Promise.all([queue.add(jobs.slice(0, 20)), queue.add(jobs.slice(20))]);
  expect(alone.entries.map((pack) => pack.jobs)).toEqual([jobs.slice(0, 500), jobs.slice(500)]);
  expect(shared.entries).toEqual(jobs);
});

it("does not run at once a job that two packs hold, which would pay twice", async () => {
  const [held, started] = [queueOf(null), []];
  await held.queue.work(4, async (job) => {
    started.push(job);
    await nextTurn();
  });
  await Promise.all([3, 5].map((count) => held.take({ kind: "pack", jobs: replays(count) })));
  expect(started).toEqual(replays(5));
});

it.each([1, 3, 5])("runs all work in order, five at most, in waves of %i, though some of it fails", async (wave) => {
  const inTurn = turns(5, wave);
  const seen = { started: [], running: 0, most: 0 };
  const work = async (n) => {
    seen.started.push(n);
    seen.most = Math.max(seen.most, ++seen.running);
    await nextTurn();
    seen.running -= 1;
    if (n % 4 === 0) throw new Error("failed");
  };
  await Promise.allSettled(upTo(23).map((n) => inTurn(() => work(n))));
  expect(seen).toEqual({ started: upTo(23), running: 0, most: 5 });
});
