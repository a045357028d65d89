// Ceteris beside Inspect AI, making as many calls of like size to one stand-in that answers at once.
// Usage: PYTHON=a/python/with/inspect-ai/and/openai npx tsx bench/inspect.ts
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { databaseBytes, example, freshHome, report, runStudy, SCRATCH, startProvider } from "./harness";

const CONCURRENCY = 128;
const standIn = await startProvider({ latencyMs: 0 });
const settings = { ...freshHome(), STANDIN_BASE_URL: standIn.greeting, STANDIN_API_KEY: "none" };

function compare(label: string, calls: number, promptTokens: number, seconds: number, cpuSeconds: number): void {
  report(label, {
    calls,
    tokensPerPrompt: promptTokens / calls,
    seconds,
    callsPerSecond: calls / seconds,
    cpuMsPerCall: (1000 * cpuSeconds) / calls,
  });
}

try {
  // Both are timed as whole commands. The database is made first, as it is only ever made once.
  await databaseBytes(settings);
  const ours = await runStudy(
    { ...(await example("politeness")), games: 6, concurrency: CONCURRENCY, models: { player: "standin/any" } },
    settings,
  );
  const before = await standIn.stats();
  compare("Ceteris", before.answered, before.promptTokens, ours.seconds, ours.cpuSeconds);

  const shape = [
    before.answered,
    ours.result.counts.replays,
    Math.round(before.promptTokens / before.answered),
    CONCURRENCY,
  ].map(String);
  const start = performance.now();
  const { stdout } = await promisify(execFile)(
    process.env.PYTHON ?? "python3",
    [join(import.meta.dirname, "inspect_calls.py"), ...shape],
    {
      cwd: SCRATCH,
      env: { ...process.env, ...settings },
    },
  );
  const seconds = (performance.now() - start) / 1000;
  const { version, cpuSeconds } = JSON.parse(stdout.trim().split("\n").at(-1) as string);
  const after = await standIn.stats();
  compare(
    `Inspect AI ${version}`,
    after.answered - before.answered,
    after.promptTokens - before.promptTokens,
    seconds,
    cpuSeconds,
  );
} finally {
  await standIn.stop();
}
