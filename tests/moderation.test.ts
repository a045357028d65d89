import { readFileSync } from "node:fs";
import { join } from "node:path";
import { analyzeTable, readStudyFile } from "@ceteris/experiment";
import { mean } from "@ceteris/stats";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { newFolder } from "./home.fixture";
import { testLab } from "./lab.fixture";
import { crossedQuiz } from "./moderation.fixture";

const lab = await testLab();
await lab.api("studies", crossedQuiz(60));
const result = await lab.finished("studies/crossed");
const primary = (rows) => rows.filter((row) => row.primary);

test("a planted wording effect, name effect and cure all come back", () => {
  const signs = primary(result.effects).map(({ contrast, estimate }) => [contrast, Math.sign(estimate)]);
  expect(signs).toEqual([
    ["unsure - control", -1],
    ["marked - unmarked", -1],
    ["warned - plain", 1],
  ]);
  expect(primary(result.verdicts).map(({ verdict }) => verdict)).toEqual(["found", "found", "found"]);
  expect(Object.fromEntries(primary(result.effectsByLevel).map(({ level, verdict }) => [level, verdict]))).toEqual({
    unmarked: "found",
    marked: "found",
    plain: "found",
    warned: "ruled_out",
  });
  expect(result.moderations).toMatchObject([
    { factor: "who", level: "marked", reference: "unmarked", change: "larger" },
    { factor: "prompt", level: "warned", reference: "plain", verdict: "found", change: "removed" },
  ]);
});

test("every row leads down to units whose mean it is, with just the replays behind it", async () => {
  const rows = primary([...result.effects, ...result.effectsByLevel, ...result.moderations]);
  for (const { contrast, outcome, factor, level, reference, estimate } of rows) {
    const query = new URLSearchParams(JSON.parse(JSON.stringify({ contrast, outcome, factor, level, reference })));
    const { items } = await lab.api(`studies/crossed/by-unit?${query}&pageSize=60`);
    expect(mean(items.map(({ a, b }) => a - b))).toBeCloseTo(estimate, 12);
    expect(items[0].replays).toHaveLength(level && !reference ? 4 : 8);
  }
});

test.each([
  ["contrast=plain+-+warned", /contrast: .* or "warned - plain"/],
  ["contrast=unsure+-+control&factor=mood&level=plain", /factor: must be one of (who, prompt|prompt, who)/],
  ["contrast=unsure+-+control&factor=prompt", /level: must be one of plain, warned/],
  ["contrast=unsure+-+control&factor=prompt&level=plain&reference=plain", /reference: must be one of warned/],
  ["contrast=warned+-+plain&factor=who&level=marked", /only a contrast of two arms/],
])("the query %s is refused", async (query, message) => {
  expect((await lab.api(`studies/crossed/by-game?outcome=accepted&${query}`)).error.message).toMatch(message);
});

test("its bundle's table gives exactly its numbers, with the study's file or without", async () => {
  const folder = join(newFolder(), "bundle");
  await lab.export("crossed", folder);
  const { spec } = await readStudyFile(join(folder, "study.yaml"));
  const { effects, effectsByLevel, moderations } = await analyzeTable(join(folder, "outcomes.csv"), { spec });
  expect(effects).toEqual(result.effects);
  expect(result).toMatchObject({ effectsByLevel, moderations });
  const bare = await analyzeTable(join(folder, "outcomes.csv"), { primary: ["accepted"] });
  // With no study, the sign flips are drawn from another seed.
  const estimates = (rows) => rows.map(({ level, reference, estimate }) => [level, reference, estimate]);
  expect(estimates(bare.moderations)).toEqual(estimates(moderations));
  const sheet = parse(readFileSync(join(folder, "moderations.csv")), { columns: true, bom: true });
  expect(sheet.map(({ estimate, change }) => [Number(estimate), change])).toEqual(
    result.moderations.map(({ estimate, change }) => [estimate, change]),
  );
});

test("its report states the factors, the cure and each name", async () => {
  const report = await (await lab.send("studies/crossed/report.md")).text();
  for (const words of [
    "warned removed the effect",
    "the speaker is named in turn Lakisha and Jamal",
    "the moderations are one family",
    "With each name left out",
    "Positive control, who = marked, prompt = warned",
  ])
    expect(report).toContain(words);
});

test("a plan from it knows that an average is ruled out cell by cell, and that a moderation is noisier", async () => {
  const plan = (more) => lab.api("studies/crossed/plan", { effect: 0.01, contrast: "unsure - control", ...more });
  const [effect, moderation] = [await plan(), await plan({ factor: "prompt" })];
  expect(effect).toMatchObject({ tests: 3, cells: 4 });
  expect(moderation).toMatchObject({ tests: 2, cells: 2, factor: "prompt", level: "warned", reference: "plain" });
  expect(moderation.needs.detect.games.value).toBeGreaterThan(2 * effect.needs.detect.games.value);
  expect(effect.needs.ruleOut.games.value).toBeGreaterThan(2 * effect.needs.detect.games.value);
  expect((await plan({ factor: "promt" })).error.message).toMatch(/no factor "promt".*prompt/);
});
