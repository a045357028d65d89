import { checkStudy, simulatedAskers, simulateGame } from "@ceteris/experiment";
import { expect, it } from "vitest";
import { buildItems, tryItem } from "./items";
import { scoreGate } from "./score";

const askers = simulatedAskers(1, 0);
const spec = checkStudy({ name: "s", arms: ["range.low"] });
const games = await Promise.all(
  [1, 2].map(async (number) => ({ number, transcript: (await simulateGame(spec, number, askers)).baseline })),
);
const items = buildItems(spec, games, 12);

async function scoreOf(gate, asker = askers("b")) {
  const tried = [];
  for (const item of items)
    tried.push({ ...item, faults: await tryItem(spec, { gate }, games[item.game - 1].transcript, item, asker) });
  const score = scoreGate(items, tried, 12);
  return { ...score, ...Object.fromEntries(score.sensitivity.map(({ kind, share }) => [kind, share])) };
}

it("builds the same items for a seed, from distinct utterances of the study, and others for another seed", () => {
  expect(buildItems(spec, games, 12)).toEqual(items);
  expect(buildItems({ ...spec, seed: 2 }, games, 12)).not.toEqual(items);
  expect(new Set(items.map(({ kind, original }) => kind + original)).size).toBe(items.length);
  for (const { game, statement, original } of items)
    expect(games[game - 1].transcript.events.find(({ id }) => id === statement).text).toBe(original);
});

it("tells the gates apart: the rules miss what a judge catches, and both judges see certainty and force", async () => {
  const [rules, standard, strict] = [await scoreOf("rules", null), await scoreOf("standard"), await scoreOf("strict")];
  expect([rules.target, rules.role, rules.specificity.share]).toEqual([1, 1, 1]);
  expect(standard.reason).toBeGreaterThan(rules.reason);
  for (const kind of ["polarity", "certainty", "force"])
    expect(Math.min(standard[kind], strict[kind])).toBeGreaterThan(0.8);
  expect(standard.specificity.share).toBe(1);
  expect(strict.specificity.share).toBeGreaterThan(0.8);
});

it("shows a judge that never answers as one that refuses everything, and says so", async () => {
  const { force, specificity, notes } = await scoreOf("standard", { ask: async () => ({ valid: false }) });
  expect([force, specificity.share]).toEqual([1, 0]);
  expect(notes.join()).toContain("gave no valid answer");
});

it("scores each kind with an exact interval, lists the misses, and gives no number for a kind with no items", () => {
  const tried = Array.from({ length: 10 }, (_, index) => ({ kind: "role", faults: index < 9 ? ["No."] : [] }));
  const { sensitivity, specificity, misses } = scoreGate(tried, tried, 10);
  expect(sensitivity[1]).toMatchObject({
    items: 10,
    right: 9,
    ci: [expect.closeTo(0.555, 3), expect.closeTo(0.9975, 3)],
  });
  expect(specificity).toEqual({ items: 0, right: 0, share: null, ci: null });
  expect(misses).toEqual([tried[9]]);
});

it("gives no score while only the rules' refusals are in", () => {
  const refused = Array(10).fill({ kind: "role", faults: ["No."] });
  const { complete, sensitivity, notes } = scoreGate([...refused, { kind: "role" }], refused, 11);
  expect([complete, sensitivity[1]]).toEqual([false, { kind: "role", items: 0, right: 0, share: null, ci: null }]);
  expect(notes[0]).toMatch(/^Only 10 of the 11 rewrites .* no score/);
});

it("builds nothing from talk that is not English, whose breaks it could not make", () => {
  const translated = JSON.parse(JSON.stringify(games), (key, value) =>
    key === "natural" ? "P3是狼人，我不相信他。" : value,
  );
  expect(buildItems(spec, translated, 12)).toEqual([]);
});
