import { setImmediate as settle } from "node:timers/promises";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { localBudget } from "./index";

const { signal } = new AbortController();

test("a reservation waits on other reservations, and is refused only by what is spent", async () => {
  const budget = localBudget({ capUsd: 10, spentUsd: 2 });
  const first = await budget.reserve(6, signal);
  const granted = vi.fn((second) => second);
  const waiting = budget.reserve(6, signal).then(granted);
  await settle();
  expect(granted).not.toHaveBeenCalled();
  first(1);
  const second = await waiting;
  const third = budget.reserve(6, signal);
  second(2);
  await expect(third).rejects.toMatchObject({ cause: "budget", message: expect.stringContaining("$5 of the $10") });
});

test("an abandoned wait holds nothing and blocks nobody", async () => {
  const budget = localBudget({ capUsd: 10, spentUsd: 0 });
  await budget.reserve(6, signal);
  const stop = new AbortController();
  const [abandoned, behind] = [budget.reserve(6, stop.signal), budget.reserve(4, signal)];
  stop.abort("stopped");
  await expect(abandoned).rejects.toBe("stopped");
  await expect(behind).resolves.toBeTypeOf("function");
});

test("every reservation ends, and spending with what is in flight never passes the cap", async () => {
  const call = fc.record({ worst: fc.integer({ min: 0, max: 40 }), used: fc.integer({ min: 0, max: 100 }) });
  const property = fc.asyncProperty(fc.array(call, { maxLength: 30 }), async (calls) => {
    const budget = localBudget({ capUsd: 1, spentUsd: 0 });
    let [committed, most] = [0, 0];
    const spend = async ({ worst, used }) => {
      const [usd, cost] = [worst / 100, (worst * used) / 10_000];
      const done = await budget.reserve(usd, new AbortController().signal);
      committed += usd;
      most = Math.max(most, committed);
      await settle();
      committed += cost - usd;
      done(cost);
    };
    const outcomes = await Promise.allSettled(calls.map(spend));
    expect(outcomes.filter(({ reason }) => reason && reason.cause !== "budget")).toEqual([]);
    expect(most).toBeLessThanOrEqual(1 + 1e-9);
  });
  await fc.assert(property, { seed: 1 });
});
