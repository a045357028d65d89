import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { createGateway, sampleQuestion } from "@ceteris/models";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { hasPostgres } from "../../../../tests/servers/postgres";
import { startStandIn } from "../../../../tests/stand-in/server";
import { testDatabase } from "../database/database.fixture";
import type { Database } from "../database/open";
import { accountsOf, setBudget } from "../tables/accounts";
import { StoredBudget } from "./budget";
import { createJournals } from "./journals";

const { signal } = new AbortController();
const isPending = (promise) => Promise.race([promise.then(() => false), sleep(200, true)]);
const PRICE = { input: 100, output: 400 };
const QUESTIONS = Array.from({ length: 25 }, (_, step) => ({
  ...sampleQuestion("local/any", { maxTokens: 100 }),
  place: { step, seat: "P1", path: "vote" },
}));

for (const kind of ["embedded", "postgres"] as const) {
  describe.skipIf(kind === "postgres" && !hasPostgres)(`a budget on ${kind}`, () => {
    let database: Database;
    let end: () => Promise<void>;
    beforeAll(async () => {
      ({ database, end } = await testDatabase(kind));
    });
    afterAll(() => end());

    async function addRun(spec, parentId?) {
      const id = randomUUID();
      const data = { id, name: id, kind: "study", parentId, spec, status: "done", simulated: false, versions: {} };
      await database.prisma.run.create({ data });
      return id;
    }
    const accountOf = async (id) => (await accountsOf(database.query, [id]))[0];
    const spend = (id, usd) => database.query("UPDATE runs SET cost_usd = cost_usd + $2 WHERE id = $1", [id, usd]);
    const outliveLeases = (id) =>
      database.query("UPDATE holds SET seen_at = now() - interval '1 minute' WHERE run_id = $1", [id]);

    test("a follow-up waits for its study's calls, and is refused only by what is or may be spent", async () => {
      const study = await addRun({ budgetUsd: 1 });
      const [shared, apart] = [await addRun({ sharesBudget: true }, study), await addRun({ budgetUsd: 9 }, study)];
      await spend(apart, 5);
      const ofStudy = new StoredBudget(database, { runId: study, payerId: study, capUsd: 1 });
      const ofShared = new StoredBudget(database, { runId: shared, payerId: study, capUsd: 1, payer: "pilot" });
      const settle = await ofStudy.reserve(0.6, signal);
      const next = ofShared.reserve(0.6, signal);
      expect(await isPending(next)).toBe(true);
      await spend(study, 0.1);
      await settle(0.1);
      await (await next)(0, 0.6);
      expect(await accountOf(shared)).toMatchObject({ payerId: study, costUsd: 0.1, possibleUsd: 0.6, apartUsd: 5 });
      await expect(ofStudy.reserve(0.31, signal)).rejects.toThrow(/^\$0.1 of the \$1 budget is spent.*\$0.6 more/);
      await expect(ofShared.reserve(0.31, signal)).rejects.toThrow(/budget of "pilot"/);
      await setBudget(database, study, 2);
      await (await ofShared.reserve(0.31, signal))(0);
      expect((await accountOf(study)).possibleUsd).toBe(0.6);
    });

    test("an abandoned wait holds nothing", async () => {
      const runId = await addRun({});
      const stop = new AbortController();
      const waiting = new StoredBudget(database, { runId, payerId: runId, capUsd: null }).reserve(1, stop.signal);
      await sleep(0);
      stop.abort("stopped");
      await waiting.then(
        (settle) => settle(0),
        () => {},
      );
      expect((await accountOf(runId)).possibleUsd).toBe(0);
    });

    /** A process of its own. Once killed it stores nothing more, and sends nothing more. */
    function worker(standIn, spender, concurrency, branch) {
      const stop = new AbortController();
      const mortal =
        (work) =>
        (...given) =>
          stop.signal.aborted ? Promise.reject(new Error("Killed.")) : work(...given);
      const own = { query: mortal(database.query), transaction: mortal(database.transaction) };
      const gateway = createGateway({ env: { LOCAL_BASE_URL: standIn.url, CETERIS_TIMEOUT_SECONDS: "0.5" } });
      const budget = new StoredBudget(own, spender);
      const line = gateway.open({
        run: spender.runId,
        seed: 1,
        concurrency,
        prices: { "local/any": PRICE },
        budget,
        signal: stop.signal,
      });
      const work = async () => {
        const { ask } = line.asker({
          branch,
          journal: await createJournals(own).open(spender.runId, branch),
          urgent: false,
        });
        const ends = await Promise.allSettled(QUESTIONS.map(ask));
        await gateway.close();
        if (stop.signal.aborted) await outliveLeases(spender.runId);
        return ends.flatMap(({ reason }) => (reason && !stop.signal.aborted ? [reason.cause ?? reason] : []));
      };
      return { kill: () => stop.abort(), ended: work().catch(() => []) };
    }

    test("under any faults, kills and workers, the bill lies within the account, and under the cap", async () => {
      const share = fc.constantFrom(0, 0, 0.03, 0.1);
      const names = ["billedError", "billedNoChoice", "billedReset", "billedSilence", "reset", "brokenBody"];
      const plan = fc.record({
        faults: fc.record(Object.fromEntries([...names, "serverError", "truncated"].map((name) => [name, share]))),
        capUsd: fc.constantFrom(0.3, 0.6, 1.5, 50),
        workers: fc.array(
          fc.record({
            concurrency: fc.integer({ min: 2, max: 12 }),
            ofFollowUp: fc.boolean(),
            killedAt: fc.option(fc.integer({ min: 1, max: 20 }), { freq: 2 }),
          }),
          { minLength: 1, maxLength: 3 },
        ),
      });
      const seen = { beyondCost: 0, paused: 0 };
      const property = fc.asyncProperty(plan, async ({ faults, capUsd, workers }) => {
        const standIn = await startStandIn({ seed: "budget", latencyMs: 5, ...faults });
        const payerId = await addRun({ budgetUsd: capUsd });
        const followUp = await addRun({ sharesBudget: true }, payerId);
        const shift = () =>
          workers.map(({ concurrency, ofFollowUp }, index) =>
            worker(standIn, { runId: ofFollowUp ? followUp : payerId, payerId, capUsd }, concurrency, `game ${index}`),
          );
        async function check(crew) {
          const causes = (await Promise.all(crew.map(({ ended }) => ended))).flat();
          const { costUsd, possibleUsd } = await accountOf(payerId);
          const bill = (standIn.stats.promptTokens * PRICE.input + standIn.stats.completionTokens * PRICE.output) / 1e6;
          expect(causes.filter((cause) => cause !== "budget")).toEqual([]);
          expect(costUsd).toBeLessThanOrEqual(bill + 1e-9);
          expect(bill).toBeLessThanOrEqual(costUsd + possibleUsd + 1e-9);
          expect(bill).toBeLessThanOrEqual(capUsd);
          seen.beyondCost += Number(bill > costUsd + 1e-9);
          seen.paused += Number(causes.length > 0);
        }
        const first = shift();
        standIn.onRequest = () => {
          for (const [index, { killedAt }] of workers.entries())
            if (killedAt === standIn.stats.requests) first[index].kill();
        };
        await check(first)
          .then(() => check(shift()))
          .finally(() => standIn.close());
      });
      await fc.assert(property, { seed: 1, numRuns: Number(process.env.BUDGET_RUNS ?? 8), endOnFailure: true });
      expect(Math.min(seen.beyondCost, seen.paused)).toBeGreaterThan(0);
    });
  });
}
