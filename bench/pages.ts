// How long each page's data takes, with the larger of the paper's designs stored. Usage: npx tsx bench/pages.ts
import type { GameDetail } from "@ceteris/features/study";
import { example, freshHome, report, runStudy, startCommand } from "./harness";

const REPEATS = 5;

const home = freshHome();
const { result } = await runStudy(await example("politeness"), home);
report("stored", { replays: result.counts.replays, calls: result.counts.modelCalls });
const server = await startCommand(["serve", "--port", "0", "--json"], home);
const { url } = JSON.parse(server.greeting);

async function timed(path: string, init?: RequestInit): Promise<{ ms: number; body: string }> {
  const start = performance.now();
  const response = await fetch(`${url}/api/${path}`, init);
  const body = await response.text();
  if (!response.ok) throw new Error(`${path}: ${body}`);
  return { ms: performance.now() - start, body };
}

/** The first request to a path finds at most what the requests above it left cached. */
async function measure(path: string, init?: RequestInit): Promise<string> {
  const { ms: firstMs, body } = await timed(path, init);
  const later: number[] = [];
  while (later.length < REPEATS) later.push((await timed(path, init)).ms);
  report(path, {
    firstMs,
    medianMs: later.sort((a, b) => a - b)[REPEATS >> 1] as number,
    kilobytes: body.length / 1000,
  });
  return body;
}

try {
  // This one loads the benchmark's own HTTP client.
  await timed("health");
  const study = "studies/politeness";
  const effect = new URLSearchParams({ contrast: "politeness.all_bald - control", outcome: "vote_change" });
  const below = [
    "",
    "/findings",
    "/findings?camp=village",
    "/checks",
    `/by-game?${effect}`,
    `/by-unit?${effect}`,
    "/games",
    "/rewrites",
    "/rewrites?page=300",
    "/rewrites?search=evidence&verdict=retried",
    "/rewrites?search=together",
    "/what-ifs",
  ];
  for (const path of ["catalog", "providers", "studies", ...below.map((part) => study + part)]) await measure(path);
  await measure("drafts/estimate", { method: "POST", body: JSON.stringify(result.spec) });
  const game: GameDetail = JSON.parse(await measure(`${study}/games/1`));
  const unit = game.checkpoints.at(-1)?.units.find(({ replays }) => replays.length > 0);
  const replay = `replays/${unit?.replays.at(-1)?.id}`;
  for (const path of [`${study}/games/1/calls?step=${unit?.fork}`, replay, `${replay}/calls?step=${unit?.fork}`])
    await measure(path);
} finally {
  await server.stop();
}
