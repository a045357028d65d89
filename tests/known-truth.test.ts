import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { openInstallation, provider } from "./ceteris.fixture";
import { startStandIn } from "./stand-in/server";

const OUTSIDE = new URL("../../shared/tools/endpoint.mjs", import.meta.url);
const ceteris = await openInstallation();
const arms = [
  { name: "hark", prefix: "Hark, " },
  { name: "well", prefix: "Well, " },
];
const CHANGES = ["vote_change", "skill_change", "trust_change", "scores_moved"];

describe.each([
  { name: "own", about: "the project's stand-in", start: startStandIn },
  {
    name: "outside",
    about: "a stand-in written apart from the project (skipped without ../shared)",
    start: existsSync(OUTSIDE) && (await import(OUTSIDE.href)).startEndpoint,
  },
])("over HTTP, against $about", ({ name, start }) => {
  async function run(label, behaviour, study) {
    const standIn = await provider(behaviour, start);
    const { json } = await ceteris.run(
      { name: `${name}-${label}`, models: { player: "standin/any" }, arms, ...study },
      standIn.env,
    );
    expect(json.counts).toMatchObject({ modelCalls: standIn.stats.answered, invalidAnswers: 0 });
    return json;
  }

  it.skipIf(!start)(
    "finds a planted marker, and no effect of another prefix, above a drift well over zero",
    async () => {
      const { effects, control } = await run(
        "marker",
        { marker: "Hark," },
        { games: 8, options: { maxDays: 2, maxUtterances: 2 }, controls: 1, positiveControl: 0 },
      );
      const votes = (arm) =>
        effects.find(({ contrast, outcome }) => contrast === `${arm} - control` && outcome === "votes_received");
      expect(votes("hark").ci[0]).toBeGreaterThan(1.5);
      // Over four standard errors.
      expect(Math.abs(votes("well").estimate)).toBeLessThan(0.65);
      for (const outcome of CHANGES) expect(control[outcome]).toBeGreaterThan(0.3);
    },
  );

  it.skipIf(!start)(
    "has no drift with fixed answers, and an unheard edit costs exactly what a control does",
    async () => {
      const { study, control, effects } = await run(
        "fixed",
        { fixed: 1, unheard: "Hark, " },
        { games: 1, arms: [arms[0]], positiveControl: 0 },
      );
      expect(CHANGES.map((outcome) => control[outcome])).toEqual([0, 0, 0, 0]);
      expect(new Set(effects.map(({ estimate }) => estimate))).toEqual(new Set([0]));
      const units = await ceteris.sql(`
      SELECT count(*)::int AS replays, count(DISTINCT calls)::int AS costs FROM (
        SELECT count(*) AS calls, split_part(branch, '/', 1) AS game, split_part(branch, '/', 2) AS unit
        FROM calls WHERE run_id = (SELECT id FROM runs WHERE name = '${study}') AND branch LIKE '%/%' GROUP BY branch) b GROUP BY game, unit`);
      expect(units).toEqual(Array(effects[0].units).fill({ replays: 3, costs: 1 }));
    },
  );
});
