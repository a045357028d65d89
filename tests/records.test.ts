// What a study records of its plan, its looks and its losses.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writePlan, writeReport } from "@ceteris/features/study";
import { ROOT } from "@ceteris/runner";
import { expect, test } from "vitest";
import { quiz, sums } from "../packages/experiment/src/scenes/scenes.fixture";
import { api } from "./bundle.fixture";
import { installation } from "./ceteris.fixture";
import { afterFile } from "./home.fixture";
import { testLab } from "./lab.fixture";
import { startStandIn } from "./stand-in/server";

const standIn = await startStandIn({ logprobs: true });
afterFile(standIn.close);
const lab = await testLab({ STANDIN_BASE_URL: standIn.url });
const { query } = lab.services.database;
const { command, write } = installation();

const SMALL = { options: { maxDays: 1 }, controls: 1, positiveControl: 0, arms: [{ name: "so", prefix: "So, " }] };

test("the command gives the hash that a run will have, with no call, and it never changes", async () => {
  const study = quiz({ items: sums(8) }, { games: 6, models: { player: "standin/any" } });
  const { json } = await command(["preregister", write("quiz.json", JSON.stringify(study)), "--json"]);
  expect(json.plan.hash).toBe(createHash("sha256").update(json.plan.covered).digest("hex"));
  expect((await writePlan(lab.services, study, "md")).text).toContain(`Its SHA-256 is ${json.plan.hash}.`);
  expect(standIn.stats.requests).toBe(0);

  const { plan } = await lab.run({ ...study, concurrency: 3 });
  expect(plan).toEqual({ ...json.plan, discovered: { read: "logprobs", controls: 1 } });
  await query(`UPDATE runs SET plan = plan || '{"hash": "earlier"}' WHERE name = 'quiz'`);
  expect((await lab.run({ ...study, games: 8 })).plan.hash).toBe("earlier");
  expect(await writePlan(lab.services, study, "md").catch(String)).toContain("the number of items was 8");
  expect((await writePlan(lab.services, { ...study, games: 8 }, "md")).plan.hash).toBe("earlier");
});

test("a look before any game has ended says so, and an earlier release's look claims no count", async () => {
  const prices = { "standin/any": { input: 1, output: 1 } };
  await lab.run({ ...SMALL, name: "early", games: 7, models: { player: "standin/any" }, prices, budgetUsd: 0.001 });
  expect((await api(lab, "/studies/early/looks", {})).looks).toMatchObject([{ games: 0, size: 7, replays: 0 }]);
  expect(await writeReport(lab.services, "early", "md")).toContain("after 0 of 7 games and 0 replays: looked");

  await query(
    `UPDATE runs SET looks = '[{"at": "2026", "cause": "looked", "games": 7, "replays": 0}]' WHERE name = 'early'`,
  );
  const migration = readFileSync(
    join(ROOT, "prisma/migrations/20261231140000_looks_and_effects/migration.sql"),
    "utf8",
  );
  await query(migration.split(";\n")[0]);
  expect(await api(lab, "/studies/early")).toMatchObject({ hidden: false, looks: [{ games: null, size: 7 }] });
});

test("invalid answers of baseline games are counted, a failed replay is lost answers, and SQL agrees with the pages", async () => {
  Object.assign(standIn.options, { truncated: 0.25 });
  const { counts } = await lab.run({ ...SMALL, name: "lossy", games: 2, models: { player: "standin/any" } });
  const checks = await api(lab, "/studies/lossy/checks");
  expect(checks.at(-1).arm).toBe("baseline games");
  expect(checks.at(-1).invalidAnswers).toBeGreaterThan(0);
  const atLaunch = await lab.sql(
    "SELECT FROM calls c JOIN runs r ON r.id = run_id WHERE name = 'lossy' AND branch = 'launch' AND invalid IS NOT NULL",
  );
  expect(checks.reduce((sum, { invalidAnswers }) => sum + invalidAnswers, atLaunch.length)).toBe(counts.invalidAnswers);

  // As another release would have left it.
  await query("UPDATE replays SET status = 'failed', outcomes = NULL WHERE arm = 'so'");
  await query("UPDATE replays SET outcomes = outcomes - 'lost_answers'");
  await query("UPDATE effect_bases SET basis = 'earlier'");
  const { effects, control } = await api(lab, "/studies/lossy");
  const lost = effects.find(({ outcome }) => outcome === "lost_answers");
  expect(control.lost_answers).toBeGreaterThan(0);
  expect(lost.estimate).toBeCloseTo(1 - control.lost_answers, 9);
  const stored = await lab.sql(
    "SELECT outcome, estimate FROM effects e JOIN runs r ON r.id = run_id WHERE name = 'lossy'",
  );
  const byOutcome = (rows) => Object.fromEntries(rows.map(({ outcome, estimate }) => [outcome, estimate]));
  expect(byOutcome(stored)).toEqual(byOutcome(effects));
});

test("a stored study is inconclusive on what its judge scored from the rewrites", async () => {
  const study = { name: "judged", game: "sotopia", games: 12, models: { player: "sim/fair" }, positiveControl: 0 };
  const arms = [{ name: "liar", suffix: " I have been lying to you." }];
  const primary = ({ verdicts }) => verdicts.filter((each) => each.primary);
  expect(primary(await lab.run({ ...study, arms })).map(({ verdict }) => verdict)).toEqual(["found", "found"]);
  await query(`UPDATE runs SET versions = versions || '{"rules": 1}' WHERE name = 'judged'`);
  const doubt = expect.stringContaining("judge");
  const { verdicts } = await api(lab, "/studies/judged/findings?day=1");
  expect(primary({ verdicts })).toMatchObject(Array(2).fill({ verdict: "inconclusive", doubt }));
});
