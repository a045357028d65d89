import { graft } from "@ceteris/engine";
import { seededRandom } from "@ceteris/stats";
import { expect, it } from "vitest";
import { analyzeStudy } from "../analysis/findings";
import { checkStudy } from "../design/check";
import { concludeStudy } from "../verdicts/conclusions";
import { simulatedAskers, simulateGame } from "./dry-run";
import { allLost, lossesIn } from "./losses";
import { replayUnit } from "./run-replay";

const FRANK = { name: "frank", prefix: "Frankly, " };

/** Every arm gets the same answers, but for those that `refuses` picks. */
async function played(study, refuses) {
  const spec = checkStudy({ name: "s", arms: [FRANK], controls: 1, positiveControl: 0, ...study });
  const askers = (branch) => ({
    ask: async (question) =>
      refuses(question, branch)
        ? { valid: false, reason: "The model refused to answer." }
        : simulatedAskers(1, 0)(branch.replace("frank", "control")).ask(question),
  });
  const rows = [];
  for (let game = 1; game <= spec.games; game++) {
    const { baseline, units } = await simulateGame(spec, game, askers);
    for (const unit of units)
      for (const replay of unit.replays) {
        const { segment, outcomes } = await replayUnit(spec, game, baseline, unit, replay, askers);
        const input = { ...unit, baseline, replay: graft(baseline, unit.fork, segment) };
        // As a study was stored before it had this outcome.
        const { lost_answers, ...older } = outcomes;
        const losses = await lossesIn(spec, older, () => input);
        expect(losses.outcomes).toEqual(outcomes);
        rows.push({ game: String(game), unit: unit.name, ...replay, ...losses });
      }
  }
  return { spec, rows };
}

it("finds that votes are refused in one arm, and does not take them for votes spared", async () => {
  const { spec, rows } = await played(
    { games: 12, options: { maxDays: 1 } },
    ({ kind, place }, branch) =>
      branch.includes("/frank/") && kind === "vote" && seededRandom(branch, place.seat).float() < 0.4,
  );
  const analysis = analyzeStudy(spec, rows);
  const { verdicts } = concludeStudy(spec, rows, analysis, [{ arm: "frank", delivered: 1, passed: true }]);
  const about = (list, name) => list.find(({ outcome }) => outcome === name);
  expect(about(verdicts, "lost_answers").verdict).toBe("found");
  expect(about(verdicts, "votes_received").verdict).toBe("inconclusive");
  const { ci } = about(analysis.effects, "votes_received");
  expect([ci[0] < 0, ci[1] > 0]).toEqual([true, true]);
  const lostOf = (name) => rows.reduce((sum, row) => sum + (row.lost?.[name] ?? 0), 0) / (rows.length / 2);
  expect([lostOf("votes_received"), lostOf("speaker_trust_before_vote")]).toEqual([expect.closeTo(0.4, 1), 0]);
});

it.each(["werewolf", "avalon", "onuw", "among-us", "sotopia"])(
  "in %s, an arm that is never answered has lost all of each primary outcome",
  async (game) => {
    const { spec, rows } = await played({ game, games: 2 }, (_, branch) => branch.includes("/frank/"));
    const [treated, controls] = ["frank", "control"].map((name) => rows.filter(({ arm }) => arm === name));
    expect(treated.length).toBeGreaterThan(0);
    for (const { outcomes, lost } of [...treated, allLost(spec)])
      expect([outcomes.lost_answers, ...spec.primary.map((name) => lost[name])]).toEqual([1, 1, 1]);
    expect(controls.filter(({ lost, outcomes }) => lost || outcomes.lost_answers !== 0)).toEqual([]);
  },
);
