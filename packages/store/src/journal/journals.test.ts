import { randomUUID } from "node:crypto";
import type { CallRecord } from "@ceteris/models";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { hasPostgres } from "../../../../tests/servers/postgres";
import { addRun, testDatabase } from "../database/database.fixture";
import type { Database } from "../database/open";
import { createJournals } from "./journals";
import { fixSettings, readFixedSettings, tallySettings } from "./settings";

const call = (step: number, changes: Partial<CallRecord> = {}): CallRecord => ({
  place: { step, seat: "P1", path: "vote" },
  model: "sim/fair",
  servedBy: null,
  digest: "digest",
  messages: [
    { role: "system", parts: ["The rules."] },
    { role: "user", parts: ["Day 1.", "", `Question ${step}`] },
  ],
  temperature: 1,
  settings: {
    ...{ askedTemperature: 0.7, format: "json_object", reasoningEffort: "none", maxTokens: 64 },
    ...{ parameters: { thinking: { type: "disabled" } }, dropped: ["temperature"] },
  },
  reply: `answer ${step}`,
  finishReason: "stop",
  invalid: null,
  promptTokens: 100,
  cachedTokens: 60,
  completionTokens: 10,
  costUsd: 0.25,
  latencyMs: 400,
  ...changes,
});
const answer = ({ messages: _, ...rest }: CallRecord) => rest;

for (const kind of ["embedded", "postgres"] as const) {
  describe.skipIf(kind === "postgres" && !hasPostgres)(`the journal on ${kind}`, () => {
    let database: Database;
    let end: () => Promise<void>;
    beforeAll(async () => {
      ({ database, end } = await testDatabase(kind));
    });
    afterAll(() => end());
    const runRow = (id: string) => database.prisma.run.findUniqueOrThrow({ where: { id } });

    test("runs ahead of a free simulated answer alone, and then says whether it was stored", async () => {
      const run = await addRun(database);
      let fault: Error | undefined;
      const query = (sql, params) => (fault ? Promise.reject(fault) : database.query(sql, params));
      const journal = await createJournals({ query }).open(run, "a", { runAhead: true });
      const free = (step) => call(step, { costUsd: 0 });
      expect(await journal.write(free(1))).toEqual(answer(free(1)));
      await journal.stored();
      expect((await runRow(run)).calls).toBe(1);

      fault = new Error("lost");
      await expect(journal.write(call(2))).rejects.toThrow("lost");
      await expect(journal.write({ ...free(3), model: "ollama/any" })).rejects.toThrow("lost");
      expect(await journal.write(free(4))).toEqual(answer(free(4)));
      await expect(journal.stored()).rejects.toThrow("lost");
    });

    test("an answer that is set aside is paid for, and leaves its place free", async () => {
      const run = await addRun(database);
      await (await createJournals(database).open(run, "a")).setAside(call(1, { reply: "unused", settings: null }));
      const journal = await createJournals(database).open(run, "a");
      expect(journal.find(call(1).place)).toBeUndefined();
      expect(await journal.write(call(1))).toEqual(answer(call(1)));
      expect(await runRow(run)).toMatchObject({ calls: 2, costUsd: 0.5 });
      expect(await tallySettings(database.query, run, "judge")).toEqual([
        { model: "sim/fair", path: "vote", byJudge: false, temperature: 1, settings: call(1).settings, calls: 1 },
      ]);
    });

    test("settings are fixed whole or not at all, and the first stand", async () => {
      const run = await addRun(database);
      const fix = async (used) => (await fixSettings(database.query, run, new Map([["a/b", used]]))).get("a/b");
      await fix({ effort: null, "temperature 1": 1 });
      expect(await fix({ effort: "low", "temperature 0": 0 })).toEqual({ effort: null, "temperature 1": 1 });
      await fix({ effort: null, "temperature 0": null });
      expect([...(await readFixedSettings(database.query, run))]).toEqual([
        ["a/b", { effort: null, "temperature 1": 1, "temperature 0": null }],
      ]);
    });

    test("a written call is found again at its place, and only there", async () => {
      const run = await addRun(database);
      const written = await (await createJournals(database).open(run, "a")).write(call(1));
      expect(written).toEqual(answer(call(1)));
      const again = await createJournals(database).open(run, "a");
      expect(again.find(call(1).place)).toEqual(written);
      expect(again.find({ step: 1, seat: "P2", path: "vote" })).toBeUndefined();
      expect((await createJournals(database).open(run, "b")).find(call(1).place)).toBeUndefined();
    });

    test("any text comes back exactly, in prompts and replies", async () => {
      const unit = fc.constantFrom("\0", "\ud83d", "\ude00", "\uffff", "0000", "\\u0000", "'", '"', "\n", "é", "😀");
      const text = fc.string({ unit });
      const records = fc
        .sample(fc.tuple(fc.array(text), text), { seed: 1, numRuns: 200 })
        .map(([parts, reply], step) => call(step, { messages: [{ role: "user", parts }], reply, invalid: reply }));
      const journals = createJournals(database);
      const run = await addRun(database);
      const journal = await journals.open(run, "a");
      await Promise.all(records.map(journal.write));
      expect(await journals.read(run, "a")).toEqual(records);
      expect(await journals.read(run, "a", { step: 0, seat: "P1" })).toEqual([records[0]]);
      expect(await journals.read(run, "a", { seat: "P2" })).toEqual([]);
    });

    test("writes share one statement, store repeated text once, and add to their own run's totals", async () => {
      const sent: string[] = [];
      const journals = createJournals({
        query: (sql, params) => {
          sent.push(String(params));
          return database.query(sql, params);
        },
      });
      const runs = [await addRun(database), await addRun(database)] as const;
      const [a, b] = await Promise.all([journals.open(runs[0], "a"), journals.open(runs[1], "a")]);
      const rules = randomUUID();
      const messages = [{ role: "user", parts: [rules] }] as const;
      sent.length = 0;
      void a.write(call(1, { messages }));
      void a.write(call(2, { messages, invalid: "not JSON", costUsd: null }));
      void b.write(call(1, { messages }));
      await journals.flush();
      expect(sent).toHaveLength(1);
      expect(a.totals()).toEqual({ calls: 2, invalidAnswers: 1 });
      expect(await runRow(runs[0])).toMatchObject({
        calls: 2,
        invalidAnswers: 1,
        unpricedCalls: 1,
        promptTokens: 200n,
        cachedTokens: 120n,
        completionTokens: 20n,
        costUsd: 0.25,
      });
      await b.write(call(2, { messages }));
      expect(sent.join().split(rules)).toHaveLength(2);
      expect(await runRow(runs[1])).toMatchObject({ calls: 2, costUsd: 0.5 });
    });

    test("the first write wins, and the answers that lost are kept and paid for", async () => {
      const run = await addRun(database);
      const one = await createJournals(database).open(run, "a");
      const other = await createJournals(database).open(run, "a");
      const writes = [one, one, other, other].map((journal, index) => journal.write(call(1, { reply: `r${index}` })));
      const winners = new Set((await Promise.all(writes)).map((winner) => winner.reply));
      const rows = await database.prisma.call.findMany({ where: { runId: run }, orderBy: { copy: "asc" } });
      expect([...winners]).toEqual([rows[0]?.reply]);
      expect(rows.map((row) => row.reply).sort()).toEqual(["r0", "r1", "r2", "r3"]);
      expect(await runRow(run)).toMatchObject({ calls: 4, costUsd: 1 });
      expect(other.totals().calls).toBe(1);
    });

    test("a statement repeated after a lost acknowledgement counts once", async () => {
      const run = await addRun(database);
      const repeating = createJournals({
        query: (sql, params) => database.query(sql, params).then(() => database.query(sql, params)),
      });
      const journal = await repeating.open(run, "a");
      await journal.write(call(1, { costUsd: 0.1 + 0.2, latencyMs: 3.7 }));
      expect((await journal.write(call(1, { reply: "late" }))).reply).toBe("answer 1");
      expect(await runRow(run)).toMatchObject({ calls: 2, costUsd: 0.1 + 0.2 + 0.25 });
      expect(await database.prisma.call.count({ where: { runId: run } })).toBe(2);
    });

    test("one bad row fails alone", async () => {
      const run = await addRun(database);
      const journals = createJournals(database);
      const journal = await journals.open(run, "a");
      const records = Array.from({ length: 20 }, (_, step) => call(step, step === 0 ? { promptTokens: 1e12 } : {}));
      const results = await Promise.allSettled(records.map(journal.write));
      expect(results.map((result) => result.status)).toEqual(["rejected", ...Array(19).fill("fulfilled")]);
      expect(await journals.read(run, "a")).toEqual(records.slice(1));
      expect((await runRow(run)).calls).toBe(19);
    });

    test("an unbroken chain of writes lets timers run", async () => {
      const journal = await createJournals(database).open(await addRun(database), "a");
      let fired = false;
      setTimeout(() => (fired = true), 1);
      for (let step = 0; step < 200 && !fired; step++) await journal.write(call(step));
      expect(fired).toBe(true);
    });
  });
}
