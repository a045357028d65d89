import { once } from "node:events";
import { expect, test, vi } from "vitest";
import { completion, failureOf, memoryJournal, openSession, scripted, setUp, vote, votes } from "./gateway.fixture";
import { localBudget } from "./index";

const refusal = (status, error, headers) => ({ status, body: { error }, headers });

test("faults of transport and wrapped answers change no answer, and no call is paid for twice", async () => {
  const calm = await setUp({ fixed: true });
  const shares = { rateLimit: 0.05, serverError: 0.05, reset: 0.05, brokenBody: 0.05, errorUnder200: 0.05, html: 0.05 };
  const rough = await setUp({ fixed: true, wrapped: 0.3, ...shares }, { concurrency: 32 });
  expect(await rough.askAll(votes(200))).toEqual(await calm.askAll(votes(200)));
  expect(rough.standIn.stats.faults).toBeGreaterThan(40);
  expect([rough.standIn.stats.answered, rough.journal.records().length]).toEqual([200, 200]);
});

test("a stalled body is given up on and asked for again", async () => {
  const { ask, standIn } = await setUp({ stall: 1 }, { env: { CETERIS_TIMEOUT_SECONDS: "0.5" } });
  const answer = ask(vote());
  await vi.waitUntil(() => standIn.stats.faults > 0, 30_000);
  standIn.options.stall = 0;
  expect(await answer).toMatchObject({ valid: true });
});

test.each([
  { body: "" },
  { status: 204, body: "" },
  { body: { choices: [] } },
  { body: { choices: [{ message: { content: '{"target":"P4"}' }, finish_reason: "error" }] } },
  { body: { choices: [{ message: { content: "" }, error: { code: 502, message: "Upstream" } }] } },
  { body: { error: { code: 429, message: "Slow down" } } },
  { body: { choices: [{ message: { content: "" }, finish_reason: "insufficient_system_resource" }] } },
  { status: 502, body: "<html>Bad gateway</html>" },
  refusal(402, { message: "Too much in flight" }, { "retry-after": "0" }),
  refusal(429, { message: "Rate limit reached. See /account/billing to raise it." }),
])("%j is tried again and never journaled", async (fault) => {
  const { ask, journal } = await scripted([fault, completion()]);
  expect(await ask(vote())).toEqual({ valid: true, value: "P2" });
  expect(journal.records()).toHaveLength(1);
});

test.each([
  [refusal(429, { code: "insufficient_quota", message: "Pay." }), "quota", /Add credit/],
  [refusal(402, { message: "Insufficient Balance" }), "quota", /Add credit/],
  [refusal(400, { message: "Your credit balance is too low" }), "quota", /Add credit/],
  [{ body: { error: { code: 402, message: "Pay." } } }, "quota", /Add credit/],
  [refusal(401, "No."), "key", /LOCAL_API_KEY/],
  [refusal(403, { message: "Forbidden" }), "key", /LOCAL_API_KEY/],
  [{ status: 400, body: [{ error: { code: 400, message: "API key not valid." } }] }, "key", /API key not valid/],
  [refusal(404, { message: "model 'any' not found" }), "refused", /does not serve local\/any/],
  [refusal(429, { message: "Later." }, { "retry-after": "3600" }), "outage", /3600 s/],
])("%j pauses the whole run after one request", async (fault, cause, advice) => {
  const { ask, journal, requests } = await scripted([fault], { concurrency: 1 });
  const errors = await Promise.all(votes(5).map((question) => failureOf(ask(question))));
  for (const error of errors)
    expect(error).toMatchObject({ code: "paused", cause, message: expect.stringMatching(advice) });
  expect([requests.length, journal.records().length]).toEqual([1, 0]);
});

test.each([
  [refusal(400, { code: "context_length_exceeded", message: "Long." }), /too long/],
  [refusal(500, { type: "exceed_context_size_error", message: "Long." }), /too long/],
  [refusal(400, { message: "prompt is too long: 210000 tokens > 200000 maximum" }), /too long/],
  [refusal(400, { message: "Content Exists Risk" }), /content policy/],
  [refusal(400, { code: "content_filter", message: "No." }), /content policy/],
])("%j fails only its own call", async (fault, message) => {
  const { ask } = await scripted([fault, completion()]);
  const error = await failureOf(ask(vote()));
  expect([error.code, error.message]).toEqual([undefined, expect.stringMatching(message)]);
  expect(await ask(vote(1))).toMatchObject({ valid: true });
});

test("a long outage pauses the run, and it resumes when the provider is back", async () => {
  const { ask, gateway, standIn } = await setUp({ serverError: 1 }, { env: { CETERIS_OUTAGE_SECONDS: "0.3" } });
  expect(await failureOf(ask(vote()))).toMatchObject({ cause: "outage", message: expect.stringMatching(/503/) });
  expect(standIn.stats.requests).toBeGreaterThan(1);
  standIn.options.serverError = 0;
  expect(await openSession(gateway).ask(vote())).toMatchObject({ valid: true });
});

test.each([{ "retry-after-ms": "300" }, { "retry-after": "0.3" }])("%j is honoured", async (headers) => {
  const { ask, requests } = await scripted([refusal(429, "Wait.", headers), completion()]);
  await ask(vote());
  expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(295);
});

test("a run says what it is waiting for, and stopping it ends the wait", async () => {
  const { ask, line, stop } = await setUp({ rateLimit: 1, retryAfterMs: 100_000 }, { concurrency: 1 });
  const errors = Promise.all(votes(3).map((question) => failureOf(ask(question))));
  await vi.waitUntil(() => line.activity().waitingFor, 30_000);
  expect(line.activity()).toMatchObject({ inFlight: 0, waiting: 3, limit: 1, waitingFor: "rate_limit" });
  expect(line.activity().retryAt).toBeGreaterThan(Date.now() + 50_000);
  stop.abort();
  expect((await errors).map(({ code }) => code)).toEqual(["stopped", "stopped", "stopped"]);
  expect(line.activity()).toMatchObject({ inFlight: 0, waiting: 0, waitingFor: null, retryAt: null });
});

test.each(["signal", "line", "gateway"])(
  "stopped by its %s, a run journals what is in flight and sends no more",
  async (by) => {
    const { ask, gateway, journal, line, standIn, stop } = await setUp({ latencyMs: 300 }, { concurrency: 4 });
    const stops = { signal: () => stop.abort(), line: () => line.close(), gateway: () => gateway.close() };
    standIn.onRequest = () => standIn.stats.requests === 4 && stops[by]();
    const outcomes = await Promise.allSettled(votes(10).map(ask));
    expect(outcomes.map(({ value, reason }) => value?.valid ?? reason.code)).toEqual([
      ...Array(4).fill(true),
      ...Array(6).fill("stopped"),
    ]);
    expect(await failureOf(ask(vote(99, { model: "sim/fair" })))).toMatchObject({ code: "stopped" });
    expect([standIn.stats.requests, journal.records().length]).toEqual([4, 4]);
  },
);

test("when the quota runs out, every answered call is in the journal", async () => {
  const { ask, journal, standIn } = await setUp({ quota: 21, latencyMs: 20 });
  await Promise.allSettled(votes(100).map(ask));
  expect(journal.records()).toHaveLength(21);
  expect(standIn.stats.faults).toBeLessThanOrEqual(8);
});

test("at a low limit, a call keeps its slots and its reservation until it is journaled, even if the write fails", async () => {
  const log = [];
  const hold = (name) => async () => {
    log.push(`take ${name}`);
    return () => log.push(`free ${name}`);
  };
  const journal = memoryJournal(async ({ place }) => {
    await new Promise((resolve) => setTimeout(resolve, 20));
    log.push("write");
    if (place.step === 0) throw new Error("The disk is full.");
  });
  const slots = { acquire: vi.fn(hold("slot")) };
  const prices = { "local/any": { input: 1, output: 1 } };
  const { ask } = await setUp(
    {},
    { concurrency: 1, journal, slots, prices, budget: { isCapped: true, reserve: hold("money") } },
  );
  const outcomes = await Promise.allSettled(votes(2).map(ask));
  expect(outcomes.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
  const each = ["take money", "take slot", "write", "free money", "free slot"];
  expect(log).toEqual([...each, ...each]);
  expect(slots.acquire).toHaveBeenCalledWith("local", 1, expect.any(AbortSignal), expect.any(Number));
});

test("while the journal stalls, an eighth more calls than the limit are sent, and each keeps its reservation", async () => {
  const [slotsHeld, reservations, disk] = [new Set(), new Set(), new AbortController()];
  const recovered = once(disk.signal, "abort");
  const write = vi.fn(() => recovered);
  const journal = memoryJournal(write);
  const holdIn = (held) => async () => {
    const release = () => void held.delete(release);
    held.add(release);
    return release;
  };
  const { askAll, line, standIn } = await setUp(
    {},
    {
      concurrency: 16,
      journal,
      slots: { acquire: holdIn(slotsHeld) },
      prices: { "local/any": { input: 1, output: 1 } },
      budget: { isCapped: true, reserve: holdIn(reservations) },
    },
  );
  const answers = askAll(votes(40));
  await vi.waitUntil(() => write.mock.calls.length >= 18, 30_000);
  expect(line.activity()).toMatchObject({ inFlight: 16, waiting: 22 });
  expect([standIn.stats.requests, slotsHeld.size, reservations.size]).toEqual([18, 16, 18]);
  disk.abort();
  await answers;
  expect([journal.records().length, slotsHeld.size, reservations.size]).toEqual([40, 0, 0]);
  expect(line.activity()).toMatchObject({ inFlight: 0, waiting: 0 });
});

test("the budget is never passed, with many calls in flight and the provider limiting them", async () => {
  const prices = { "local/any": { input: 100, output: 100 } };
  const budget = localBudget({ capUsd: 0.5, spentUsd: 0.1 });
  const { ask, journal } = await setUp({ latencyMs: 5, capacity: 2 }, { concurrency: 32, prices, budget });
  const outcomes = await Promise.allSettled(votes(400).map(ask));
  const spent = journal.records().reduce((sum, { costUsd }) => sum + costUsd, 0.1);
  expect(outcomes.at(-1).reason).toMatchObject({ cause: "budget" });
  expect(spent).toBeLessThanOrEqual(0.5);
  expect(spent).toBeGreaterThan(0.43);
});

test("a budget with no price to count by pauses before any call", async () => {
  const { ask, standIn } = await setUp({}, { budget: localBudget({ capUsd: 5, spentUsd: 0 }) });
  expect(await failureOf(ask(vote()))).toMatchObject({ cause: "budget", message: expect.stringMatching(/price/) });
  expect(standIn.stats.requests).toBe(0);
});

test("the limit falls to what the provider bears, and returns when it bears more", async () => {
  const { askAll, line, standIn } = await setUp({ capacity: 4, latencyMs: 30 }, { concurrency: 32 });
  await askAll(votes(200));
  expect(line.activity().limit).toBeLessThan(16);
  standIn.options.capacity = Number.POSITIVE_INFINITY;
  await askAll(votes(600).slice(200));
  expect(line.activity().limit).toBe(32);
});
