// npx tsx packages/store/src/journal/journal.bench.ts [CALLS]
// Journals made-up calls on the embedded database, then takes a snapshot and runs a study's worth of empty jobs.
import { randomBytes, randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { fileURLToPath } from "node:url";
import { openDatabase } from "../database/open";
import { openQueues } from "../queue/queues";
import { createJournals } from "./journals";

const CALLS = Number(process.argv[2] ?? 125_000);
const CALLS_A_BRANCH = 40;
const BRANCHES_AT_ONCE = 128;
const JOBS = 3000;

const home = await mkdtemp(join(tmpdir(), "ceteris-bench-"));
const migrationsDir = fileURLToPath(new URL("../../../../prisma/migrations", import.meta.url));
const database = await openDatabase({ home, migrationsDir });
const runId = randomUUID();
await database.prisma.run.create({
  data: { id: runId, name: "bench", kind: "study", spec: {}, status: "running", simulated: true, versions: {} },
});

async function measure(name: string, work: () => Promise<unknown>): Promise<void> {
  const [size, started, cpu] = [await database.size(), performance.now(), process.cpuUsage()];
  const delay = monitorEventLoopDelay();
  delay.enable();
  await work();
  delay.disable();
  const seconds = (performance.now() - started) / 1000;
  const { user, system } = process.cpuUsage(cpu);
  console.log(
    `${name}: ${seconds.toFixed(1)} s, ${((user + system) / 1e6).toFixed(1)} s of CPU, ` +
      `longest stall ${Math.round(delay.max / 1e6)} ms, ${(((await database.size()) - size) / 1e6).toFixed(1)} MB of ` +
      `growth, peak memory so far ${Math.round(process.resourceUsage().maxRSS / 1000)} MB`,
  );
}

const text = (length: number): string => randomBytes(length / 2).toString("hex");
const rules = text(2000);
const history = Array.from({ length: 2000 }, () => text(300));
const journals = createJournals(database);
let branches = 0;

/** Each prompt is 15 parts and 6 kB, and every second call brings one new part. */
async function playBranches(): Promise<void> {
  while (branches * CALLS_A_BRANCH < CALLS) {
    const from = branches++ % (history.length - 14);
    const journal = await journals.open(runId, randomUUID());
    const parts = history.slice(from, from + 14);
    for (let step = 0; step < CALLS_A_BRANCH; step++) {
      if (step % 2 === 0) parts[step % 14] = text(300);
      await journal.write({
        place: { step, seat: `P${step % 7}`, path: "speak/try 1" },
        model: "sim/fair",
        servedBy: "sim/fair",
        digest: text(32),
        messages: [
          { role: "system", parts: [rules] },
          { role: "user", parts: [...parts] },
        ],
        temperature: 0.7,
        reply: text(200),
        finishReason: "stop",
        invalid: null,
        promptTokens: 1500,
        cachedTokens: 1400,
        completionTokens: 50,
        costUsd: 0.0001,
        latencyMs: 0,
      });
    }
  }
}

await measure(`${CALLS} calls`, () => Promise.all(Array.from({ length: BRANCHES_AT_ONCE }, playBranches)));
await measure(`Snapshot of ${Math.round((await database.size()) / 1e6)} MB`, database.snapshot);

const queues = await openQueues({ database });
await measure(`${JOBS} jobs`, async () => {
  await queues.add(
    runId,
    Array.from({ length: JOBS }, () => ({ kind: "replay", runId, replayId: randomUUID() })),
  );
  let left = JOBS;
  let finish = (): void => {};
  const finished = new Promise<void>((resolve) => {
    finish = resolve;
  });
  const worker = await queues.work(runId, BRANCHES_AT_ONCE, async () => (--left === 0 ? finish() : undefined));
  await finished;
  await worker.close();
});
await queues.close();
await database.close();
await rm(home, { recursive: true });
