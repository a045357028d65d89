import { setImmediate as settle } from "node:timers/promises";
import { seededRandom } from "@ceteris/stats";
import { expect, onTestFinished, test, vi } from "vitest";
import { Limiter, RETRY, rankOf } from "./limiter";
import { Throttle } from "./throttle";

function joined(limiter, concurrency) {
  const stop = new AbortController();
  const lane = limiter.join(concurrency, stop.signal);
  const run = { stop, held: [], served: [], errors: [] };
  run.want = (count, rank = 0, name = "") => {
    for (let call = 0; call < count; call += 1) {
      limiter.acquire(lane, rank).then(
        (release) => run.held.push(release) && run.served.push(name),
        (error) => run.errors.push(error),
      );
    }
    return settle();
  };
  run.finish = (count) => {
    for (const release of run.held.splice(0, count)) release();
    return settle();
  };
  return run;
}

test("a latecomer gets half of a provider as slots come free, and all of it when the other run stops", async () => {
  const limiter = new Limiter();
  const [first, second] = [joined(limiter, 8), joined(limiter, 8)];
  await first.want(100, RETRY);
  await second.want(100);
  expect([first.held.length, second.held.length]).toEqual([8, 0]);
  await first.finish(8);
  expect([first.held.length, second.held.length]).toEqual([4, 4]);
  first.stop.abort("stopped");
  await first.finish(4);
  expect(second.held).toHaveLength(8);
  expect(first.errors).toEqual(Array(88).fill("stopped"));
});

test("a run has at most its own concurrency, and a provider at most the largest", async () => {
  const limiter = new Limiter();
  const [small, large] = [joined(limiter, 2), joined(limiter, 10)];
  await small.want(50);
  await large.want(50);
  expect([small.held.length, large.held.length]).toEqual([2, 8]);
});

test("two runs take turns at a single slot", async () => {
  const limiter = new Limiter();
  const runs = [joined(limiter, 1), joined(limiter, 1)];
  for (const run of runs) await run.want(20);
  for (let turn = 0; turn < 9; turn += 1) await runs.find((run) => run.held.length > 0).finish(1);
  expect(runs.map((run) => run.served.length)).toEqual([5, 5]);
});

const replay = (left) => rankOf({ urgent: false, stepsLeft: (most) => Math.min(most, left) });

async function orderOf(ranks) {
  const run = joined(new Limiter(), 1);
  await run.want(1);
  for (const [name, rank] of Object.entries(ranks)) await run.want(1, rank, name);
  for (const _ in ranks) await run.finish(1);
  return run.served.slice(1).join(", ");
}

test("retries go first, then baselines, then replays with long chains ahead, and equals in their order", async () => {
  const [baseline, task] = [() => rankOf({ urgent: true }), () => rankOf({ urgent: false })];
  const ranks = { last: replay(1), near: replay(3), far: replay(9), a: baseline(), task: task(), b: baseline() };
  expect(await orderOf({ ...ranks, retry: RETRY })).toBe("retry, a, b, far, task, near, last");
});

test("a replay's last step yields for a minute and no longer", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => vi.useRealTimers());
  const [last, polls] = [replay(1), replay(0)];
  vi.advanceTimersByTime(59_000);
  const sooner = replay(9);
  vi.advanceTimersByTime(2000);
  expect(await orderOf({ last, polls, sooner, later: replay(9) })).toBe("sooner, last, polls, later");
});

test("a slot that is freed twice lets in one call", async () => {
  const run = joined(new Limiter(), 1);
  await run.want(3);
  run.held.push(run.held[0]);
  await run.finish(2);
  expect(run.held).toHaveLength(1);
});

/** Sends waves as large as the limit. As at a real provider, a wave's refusals come back before its answers. */
function limitsUnder(throttle, waves, isRefused) {
  return Array.from({ length: waves }, () => {
    const tickets = Array.from({ length: throttle.limit }, () => throttle.onSend());
    const refused = tickets.filter((_, position) => isRefused(position));
    for (const ticket of refused) throttle.onRateLimit(ticket);
    for (let answer = refused.length; answer < tickets.length; answer += 1) throttle.onAnswer();
    return throttle.limit;
  });
}

test.each([4, 32, 128, 512])("random 429s on 5%% of calls leave a limit of %i nearly whole", (ceiling) => {
  const random = seededRandom("throttle", ceiling);
  const limits = limitsUnder(Object.assign(new Throttle(), { ceiling }), 1000, () => random.float() < 0.05);
  expect(limits.reduce((sum, limit) => sum + limit) / limits.length).toBeGreaterThan(0.95 * ceiling);
});

test("a burst of 429s is one cut; the limit settles near the capacity and recovers", () => {
  const throttle = Object.assign(new Throttle(), { ceiling: 128 });
  const limits = limitsUnder(throttle, 100, (position) => position >= 20);
  expect(limits[0]).toBe(89);
  expect(limits.slice(10).filter((limit) => limit < 14 || limit > 27)).toEqual([]);
  expect(limitsUnder(throttle, 20, () => false).at(-1)).toBe(128);
});
