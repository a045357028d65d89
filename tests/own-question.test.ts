import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { installation, provider, until } from "./ceteris.fixture";

const root = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const ceteris = installation();

const SMALL = { options: { villagers: 2, werewolves: 1, sheriff: false, maxDays: 1 }, replay: "probe" };
const FIRST = { name: "first", games: 2, looks: [2, 3], arms: ["range.low"], ...SMALL };

it("stays confirmatory at a planned look, and turns exploratory when extended past the plan", async () => {
  const results = [];
  for (const games of [2, 3, 4]) results.push((await ceteris.run({ ...FIRST, games })).json);
  expect(results.map(({ exploratory, level }) => [exploratory, level])).toEqual([
    [false, 0.025],
    [false, 0.025],
    [true, 0.025],
  ]);
  expect(new Set(results.map(({ plan }) => plan.hash)).size).toBe(1);
  expect(results[2].notes.join(" ")).toContain("extended to 4 games after a look while it had 3");
  // The check that is kept between commands must follow the games.
  expect(results.map(({ manipulations }) => /this has (\d+)/.exec(manipulations[0].reason)?.[1]).slice(1)).toEqual([
    "3",
    "4",
  ]);
});

it("compares models on borrowed games, and after a kill pays for no rewrite twice", async () => {
  const standIn = await provider({ latencyMs: 15 });
  const study = {
    name: "second",
    games: 4,
    baseline: "first",
    trait: true,
    concurrency: 2,
    arms: ["style.hedged"],
    models: { listeners: ["standin/one", "sim/biased"] },
    paraphrase: false,
    ...SMALL,
  };
  const killed = ceteris.launch(study, standIn.env);
  await until(() => standIn.stats.answered > 20);
  await killed.stop("SIGKILL");
  const { json } = await ceteris.run(study, standIn.env);
  expect(json.effects.filter(({ primary }) => primary).map(({ model, games }) => [model, games])).toEqual([
    ["standin/one", 4],
    ["sim/biased", 4],
  ]);
  const [facts] = await ceteris.sql(`WITH own AS (SELECT id FROM runs WHERE name = 'second') SELECT
    (SELECT count(*)::int FROM games) AS games,
    (SELECT count(*)::int FROM calls WHERE run_id IN (TABLE own) AND (copy > 0 OR branch NOT LIKE '%/%' AND path !~ '^(rewrite/|tryout)')) AS needless,
    (SELECT count(*)::int FROM calls WHERE run_id IN (TABLE own) AND branch LIKE '%/%') AS "inReplays",
    (SELECT sum(calls)::int FROM replays WHERE run_id IN (TABLE own)) AS counted,
    (SELECT array_agg(DISTINCT heard) FROM (SELECT count(*)::int AS heard FROM rewrites w JOIN replays r ON r.id = replay_id
      WHERE w.run_id IN (TABLE own) GROUP BY unit_id, r.arm, statement, delivered) each_text) AS "listenersPerText"`);
  expect(facts).toEqual({
    games: 4,
    needless: 0,
    inReplays: facts.counted,
    counted: expect.any(Number),
    listenersPerText: [2],
  });

  const missing = await ceteris.run({ ...study, name: "third", baseline: "none" }, standIn.env);
  expect([missing.status, missing.stderr]).toEqual([2, expect.stringContaining('there is no study named "none"')]);
});

const PLUGGED = { name: "plugged", games: 4, options: SMALL.options, arms: ["tag_question"], primary: ["mentions"] };

it("runs a plugin's arm and outcome from the package's API, keeps its hash, and reads the study without it", async () => {
  const program = `import { runStudy } from "ceteris";
    console.log(JSON.stringify(await runStudy(${JSON.stringify(PLUGGED)}, { plugins: ["examples/plugin.mjs"], env: process.env })));`;
  const env = { PATH: process.env.PATH, CETERIS_HOME: ceteris.home };
  const result = JSON.parse(
    execFileSync(process.execPath, ["--input-type=module", "-e", program], { cwd: root(""), env, encoding: "utf8" }),
  );
  expect(result.effects.filter(({ primary }) => primary)).toMatchObject([
    { contrast: "tag_question - control", outcome: "mentions", estimate: expect.any(Number) },
  ]);
  await ceteris.command(["report", "plugged", "--out", "plugged.md"]);
  const report = readFileSync(join(ceteris.folder, "plugged.md"), "utf8");
  expect(report).toContain(
    `tag_question is defined by a plugin with the SHA-256 ${hash("sha256", readFileSync(root("examples/plugin.mjs")))}`,
  );
  expect(report).toContain(", don't you think?");
  // "don't you think" is four words, since they are split at apostrophes.
  expect(report).toMatch(/\| tag_question \| Length \| [\d.]+ \| [\d.]+ \| \+4\.00 \| – \| 4 \|/);
});

it.each([
  ["has changed", "plugged", "edit: (text) => text + '?'", "() => 1"],
  ["must give plain text", "empty", "edit: () => ''", "() => 1"],
  ["gave NaN", "nan", "edit: (text) => text + '?'", "() => 0 / 0"],
  ['mine.mjs: arms[0].edti: is not a setting. Did you mean "edit"?', "typo", "edti: (text) => text", "() => 1"],
])("refuses a plugin before anything is spent: %s", async (message, name, edit, compute) => {
  const plugin = ceteris.write(
    "mine.mjs",
    `export const arms = [{ name: "tag_question", summary: "Mine.", ${edit} }];
     export const outcomes = [{ name: "mentions", label: "Mentions", meaning: "Mine.", scale: "count", compute: ${compute} }];`,
  );
  const { status, stderr } = await ceteris.command([
    "run",
    ceteris.write("mine.yaml", JSON.stringify({ ...PLUGGED, name })),
    "--plugin",
    plugin,
  ]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
