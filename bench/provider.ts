// How full a study keeps a provider, and how much of it a prefix cache serves.
// Usage: npx tsx bench/provider.ts [embedded] [scaled] [openai]
import { startPostgres, startRedis } from "../tests/servers";
import type { StandInStats } from "../tests/stand-in/server";
import {
  databaseBytes,
  example,
  freshHome,
  report,
  runStudy,
  type Settings,
  startCommand,
  startProvider,
} from "./harness";

interface Scenario {
  concurrency: number;
  latencyMs: number;
  provider: string;
  /** Besides the process that runs the study. With any, the study is on Postgres and Redis. */
  workers: number;
}

type Sample = Pick<StandInStats, "busyMs" | "spanMs" | "inFlight">;

const NEARLY_FULL = 0.9;

const SCENARIOS: Record<string, Scenario> = {
  embedded: { concurrency: 128, latencyMs: 400, provider: "standin", workers: 0 },
  scaled: { concurrency: 512, latencyMs: 2000, provider: "standin", workers: 1 },
  openai: { concurrency: 128, latencyMs: 0, provider: "openai", workers: 0 },
};

async function measure(name: string, { concurrency, latencyMs, provider, workers }: Scenario): Promise<void> {
  const likeOpenAi = Number(provider === "openai");
  const standIn = await startProvider({ latencyMs, schemaInPrefix: likeOpenAi, legal: likeOpenAi });
  const servers = workers > 0 ? ([await startPostgres(), await startRedis()] as const) : undefined;
  const settings: Settings = {
    ...(servers ? { DATABASE_URL: servers[0].url, REDIS_URL: servers[1].url } : freshHome()),
    [`${provider.toUpperCase()}_BASE_URL`]: standIn.greeting,
    [`${provider.toUpperCase()}_API_KEY`]: "none",
  };
  const emptyBytes = await databaseBytes(settings);
  const crew = await Promise.all(Array.from({ length: workers }, () => startCommand(["worker"], settings)));
  const samples: Sample[] = [];
  const sampler = setInterval(async () => samples.push(await standIn.stats()), 1000);
  try {
    const { result, seconds, peakMegabytes } = await runStudy(
      { ...(await example("politeness")), concurrency, models: { player: `${provider}/any` } },
      settings,
    );
    const { answered, peak, busyMs, spanMs, promptTokens, cachedTokens } = await standIn.stats();
    // At either end there are too few calls that can be made to fill the provider.
    const full = samples.filter(({ inFlight }) => inFlight >= NEARLY_FULL * concurrency);
    const idleUntil = (sample = { busyMs, spanMs }): number => (sample.spanMs - sample.busyMs / concurrency) / 1000;
    // A call counts as busy time once it is answered, and those under way are half done.
    const [first, last] = [full[0], full.at(-1)].map((sample) => idleUntil(sample) - latencyMs / 2000) as [
      number,
      number,
    ];
    const busy = {
      busyPercent: (100 * busyMs) / spanMs / concurrency,
      spanSeconds: spanMs / 1000,
      idleSecondsAtStart: first,
      idleSecondsBetween: last - first,
      idleSecondsAtEnd: idleUntil() - last,
    };
    const every = Math.ceil(samples.length / 40);
    const marks = samples.filter((_, index) => index % every === 0);
    const busyBetween = (from: Sample, to: Sample): number =>
      (100 * (to.busyMs - from.busyMs)) / (1000 * every) / concurrency;
    const course = marks.slice(1).map((mark, index) => Math.round(busyBetween(marks[index] as Sample, mark)));
    if (latencyMs > 0) console.log(`${name}: percent busy in each ${every} s: ${course.join(" ")}`);
    report(name, {
      calls: answered,
      replays: result.counts.replays,
      invalid: result.counts.invalidAnswers,
      seconds,
      peakInFlight: peak,
      ...(latencyMs > 0 && busy),
      cachedPercent: (100 * cachedTokens) / promptTokens,
      uncachedPerReplay: (promptTokens - cachedTokens) / result.counts.replays,
      diskBytesPerCall: ((await databaseBytes(settings)) - emptyBytes) / answered,
      peakMegabytes,
    });
  } finally {
    clearInterval(sampler);
    for (const part of [...crew, standIn, ...(servers ?? [])]) await part.stop();
  }
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENARIOS)) {
  const scenario = SCENARIOS[name];
  if (!scenario) throw new Error(`The scenarios are ${Object.keys(SCENARIOS).join(", ")}.`);
  await measure(name, scenario);
}
