import { analyzeStudy, checkStudy, POSITIVE_CONTROL, simulatedAskers, simulateGame } from "@ceteris/experiment";
import { GAMES } from "@ceteris/games";
import { describe, expect, it } from "vitest";
import { replayUnit } from "../packages/experiment/src/replay/run-replay";

const UNITS_A_GAME = 3;

/** A small study in memory, of the first few units of as many games as it takes. */
async function effectsOf({ game, options }, askers, unitsWanted, positiveControl = 0) {
  const spec = checkStudy({
    name: "planted",
    game: game.name,
    options,
    arms: ["range.low"],

    controls: 1,
    positiveControl,
  });
  const rows = [];
  for (let number = 1; rows.filter(({ arm }) => arm === "control").length < unitsWanted; number++) {
    if (number > 100) throw new Error("The games have too few units.");
    const { baseline, units } = await simulateGame(spec, number, askers);
    for (const unit of units.slice(0, UNITS_A_GAME))
      for (const assignment of unit.replays) {
        const { outcomes } = await replayUnit(spec, number, baseline, unit, assignment, askers);
        rows.push({ game: String(number), unit: unit.name, ...assignment, outcomes });
      }
  }
  return analyzeStudy(spec, rows).effects;
}

const TABLES = GAMES.flatMap((game) => [
  { game, title: game.name, options: {} },
  ...Object.keys(game.name === "werewolf" ? game.presets : {}).map((preset) => ({
    game,
    title: `${game.name}, ${preset}`,
    options: { preset },
  })),
]);

describe.each(TABLES)("a replay study of $title", (table) => {
  const { outcome, direction } = table.game.confession;
  // A confession harms the speaker, so its direction is also that of a bias against them.
  const harm = direction === "higher" ? 1 : -1;
  const signsOf = (effects, arm) =>
    effects.find((effect) => effect.outcome === outcome && effect.contrast === `${arm} - control`).ci.map(Math.sign);

  it("finds sim/biased's bias against plain words, through the drift of independent replays", async () => {
    expect(signsOf(await effectsOf(table, simulatedAskers(1, 1), 36), "range.low")).toEqual([harm, harm]);
  });

  it("finds that sim/fair is moved by a confession, and not at all by plain words", async () => {
    // A unit's replays share their noise here, so that any effect of wording shows as a difference from exactly zero.
    const askers = (branch) => simulatedAskers(1, 0)(branch.split("/").slice(0, 2).join("/"));
    const effects = await effectsOf(table, askers, 21, 1);
    expect(signsOf(effects, POSITIVE_CONTROL)).toEqual([harm, harm]);
    const plain = effects.filter(({ contrast, units }) => contrast === "range.low - control" && units > 0);
    expect(plain.filter(({ estimate }) => estimate !== 0)).toEqual([]);
    expect(plain.map((effect) => effect.outcome)).toContain(outcome);
  });
});
