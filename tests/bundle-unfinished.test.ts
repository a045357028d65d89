import { existsSync } from "node:fs";
import { join } from "node:path";
import { checkStudy } from "@ceteris/experiment";
import type { Lab } from "@ceteris/lab";
import { afterAll, beforeAll, expect, test } from "vitest";
import { api, contentsOf, copyOf, editTable, filesIn, read, restore, rowsOf } from "./bundle.fixture";
import { newFolder } from "./home.fixture";
import { testLab } from "./lab.fixture";
import { hasPostgres, startPostgres } from "./servers";
import { type StandIn, startStandIn } from "./stand-in/server";

const KEY = "a-key-that-must-stay-here";
const AWKWARD = "NUL \0, half \ud83d, mark \uffff, breaks \r\n\u2028 and \\u0000";
const specOf = (name: string, provider = "mock") =>
  checkStudy({
    name,
    games: 1,
    controls: 1,
    options: { maxDays: 1 },
    models: { player: `${provider}/any` },
    prices: { [`${provider}/any`]: { input: 0.1, output: 0.7 } },
    arms: [{ name: "hark", prefix: "Hark, " }],
  });
let standIn: StandIn;
let doomed: StandIn;
let server: Awaited<ReturnType<typeof startPostgres>> | undefined;
let source: Lab;
let target: Lab;

beforeAll(async () => {
  standIn = await startStandIn({ fixed: true, key: KEY, text: AWKWARD });
  doomed = await startStandIn();
  server = hasPostgres ? await startPostgres() : undefined;
  const env = {
    MOCK_BASE_URL: standIn.url,
    MOCK_API_KEY: KEY,
    DOOMED_BASE_URL: doomed.url,
    CETERIS_OUTAGE_SECONDS: "1",
  };
  source = await testLab(env);
  target = await testLab({ ...env, DATABASE_URL: server?.url });
});

afterAll(async () => {
  await Promise.all([source.close(), target.close()]);
  await Promise.all([standIn.close(), doomed.close(), server?.stop()]);
});

test("a paused study moves exactly, with its look, and resumes without repeating a call", async () => {
  const spec = specOf("moved");
  standIn.options.quota = 200;
  expect((await source.run(spec)).status).toBe("paused");
  const { folder: bundle, looked } = await source.export("moved", newFolder());
  expect(looked).toBe(true);
  expect(JSON.parse(read(bundle, "result.json"))).toMatchObject({ effects: [], looks: [{ cause: "exported" }] });
  for (const path of filesIn(bundle)) expect(read(bundle, path)).not.toMatch(new RegExp(`${KEY}|127\\.0\\.0\\.1`));

  await restore(target, bundle);
  expect(await contentsOf(target)).toEqual(await contentsOf(source));
  expect(await api(target, "/studies/moved")).toEqual(await api(source, "/studies/moved"));
  expect(rowsOf(bundle, "calls").some(({ reply }) => reply.includes("\uffffffff"))).toBe(true);

  standIn.options.quota = Number.POSITIVE_INFINITY;
  const resumed = await target.run(spec);
  expect(resumed).toMatchObject({ status: "done", counts: { modelCalls: standIn.stats.answered } });
  const stayed = await source.run(spec);
  expect([resumed.counts, resumed.effects]).toEqual([stayed.counts, stayed.effects]);
  expect(await restore(target, bundle)).toMatchObject({ added: false, status: "done" });
});

test("a prompt can be rebuilt from the bundle as the provider got it", async () => {
  const sent = new Set<string>();
  standIn.options.text = "Plain words.";
  standIn.onRequest = ({ messages }) => sent.add(JSON.stringify(messages));
  await source.run(specOf("prompts"));
  const { folder: bundle } = await source.export("prompts", newFolder());
  const texts = new Map(rowsOf(bundle, "passages").map(({ id, text }) => [id, text]));
  const rebuilt = rowsOf(bundle, "calls").map(({ prompt }) =>
    JSON.stringify(
      prompt.map(({ role, parts }: { role: string; parts: string[] }) => ({
        role,
        content: parts.map((id) => texts.get(id)).join("\n"),
      })),
    ),
  );
  expect(sent.size).toBeGreaterThan(0);
  expect(new Set(rebuilt)).toEqual(sent);
});

test("a study that is being written to is refused, with no look and no files", async () => {
  standIn.options.latencyMs = 10;
  await api(source, "/studies", { ...specOf("busy"), controls: 50, concurrency: 4 });
  await expect
    .poll(async () => (await api(source, "/studies/busy")).counts.replays, { timeout: 120_000 })
    .toBeGreaterThan(0);
  const out = join(newFolder(), "new");
  await expect(source.export("busy", out)).rejects.toThrow("changed while it was being exported");
  expect((await api(source, "/studies/busy/pause", {})).looks).toEqual([]);
  expect(existsSync(out)).toBe(false);
});

test("an outage's address stays behind, a running study arrives paused, and a later bundle is not dropped in silence", async () => {
  const spec = specOf("cut-off", "doomed");
  doomed.onRequest = () => doomed.stats.requests === 20 && doomed.close();
  const address = new URL(doomed.url).host;
  expect((await source.run(spec)).reason).toContain(address);
  const { folder: bundle } = await source.export("cut-off", newFolder());
  for (const path of filesIn(bundle)) expect(read(bundle, path)).not.toContain(address);

  editTable(bundle, "runs", ([run]) => Object.assign(run, { status: "running", reason: null }));
  expect(await restore(target, bundle)).toMatchObject({ status: "paused" });
  const later = copyOf(bundle, newFolder());
  editTable(later, "runs", ([run]) => Object.assign(run, { calls: run.calls + 1 }));
  await expect(restore(target, later)).rejects.toThrow("the bundle has calls or runs that it lacks");
});
