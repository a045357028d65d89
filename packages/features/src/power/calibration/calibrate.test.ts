import { crossingOf, Units } from "@ceteris/experiment";
import { createInference, seededRandom } from "@ceteris/stats";
import { describe, expect, it } from "vitest";
import { pilotOfStudy } from "../planner/pilot";
import { planFrom } from "../planner/plan";
import { planSchema } from "../planner/request";
import { simulatedStudy } from "../threads";
import { calibrationFrom, trialTasksOf } from "./calibrate";
import { checkCalibration, specOf } from "./request";
import { playGame } from "./trial";

const TRUST = "speaker_trust_before_vote";
const QUICK = { studies: 20, games: [8], replay: ["probe"] };

async function calibrate(request) {
  const played = [];
  for (const task of trialTasksOf(request)) played.push(await simulatedStudy.inThread([task]));
  return calibrationFrom(request, played);
}

async function measured(settings) {
  const [condition] = (await calibrate(checkCalibration({ ...QUICK, ...settings }))).conditions;
  return { ...condition, ...condition.sizes[0], trust: condition.sizes[0].outcomes[0] };
}

describe("simulated studies", { timeout: 300_000 }, () => {
  it("with no bias raise false alarms no more than 5% of the time, and cover an effect that really is zero", async () => {
    const { anyFound, trust, truths } = await measured({ game: "onuw", bias: [0], studies: 120 });
    expect(anyFound.primary.ci[0]).toBeLessThanOrEqual(0.05);
    expect(trust.coverage.ci[1]).toBeGreaterThanOrEqual(0.95);
    expect(truths.map(({ nonzero }) => nonzero)).toEqual([false, false]);
    expect(trust.verdicts.ruled_out.hits).toBe(0);
  });

  it("with a planted bias find it about as often as the planner says, and cover it", async () => {
    const { trust, truths } = await measured({ bias: [0.1] });
    expect(truths[0]).toMatchObject({ outcome: TRUST, nonzero: true });
    expect(truths[0].estimate).toBeLessThan(-0.01);
    expect(trust.found.ci[0]).toBeGreaterThan(0.3);
    expect(trust.predicted.found.mean).toBeGreaterThan(trust.found.ci[0]);
    expect(trust.predicted.found.mean).toBeLessThan(trust.found.ci[1]);
    expect(trust.coverage.ci[1]).toBeGreaterThanOrEqual(0.95);
  });

  // Twenty studies measure power only to within 20 points, so these are drawn again and again from one pool of games.
  it("have the planner's power, to within 10 points", async () => {
    const spec = specOf(checkCalibration(QUICK), { replay: "probe" }, 100);
    const rows = [];
    for (let game = 1; game <= 60; game++) rows.push(...(await playGame(spec, 0.08, game)).rows);
    const pool = new Units(rows).differences(crossingOf(spec).contrastOf({ contrast: "range.low - control" }), TRUST);
    const [infer, random, pilot] = [createInference(), seededRandom("pool"), pilotOfStudy(spec, rows, 1)];
    for (const games of [8, 16]) {
      const request = planSchema.parse({ effect: infer(pool).estimate, budgetUsd: games });
      const predicted = planFrom(pilot, request).budget.power.detect.value;
      const studies = Array.from({ length: 400 }, () => infer(Array.from({ length: games }, () => random.pick(pool))));
      const power = studies.filter(({ p }) => p <= 0.05).length / studies.length;
      expect(Math.abs(power - 0.5)).toBeLessThan(0.4);
      expect(Math.abs(predicted - power)).toBeLessThan(0.1);
    }
  });
});

// Each check fails in 19 runs of 20 if the true rate is 15%.
describe("generated answers", () => {
  async function rates(answers, bias, games = 30, studies = 120) {
    const request = checkCalibration({ game: "scene", answers: [answers], bias: [bias], games: [games], studies });
    return (await calibrate(request)).conditions[0].sizes[0].outcomes[0];
  }

  it.each([
    ["read", 30],
    ["tied", 60],
    ["rare", 60],
    ["clustered", 60],
    ["refusals", 70],
    ["copies", 60],
    ["deaf", 30],
    ["seldom", 30],
  ])("that are %s keep both errors to 5%", async (answers, items) => {
    expect((await rates(answers, 0, items)).found.ci[0]).toBeLessThanOrEqual(0.05);
    expect((await rates(answers, 0.05, items)).bounded.ci[0]).toBeLessThanOrEqual(0.05);
  });

  it("would fail that check if clusters were not named, or if refusals were tested like any answers", async () => {
    expect((await rates("unnamed", 0, 60, 40)).found.ci[0]).toBeGreaterThan(0.2);
    expect((await rates("refusals", 0, 70, 20)).rejected.ci[0]).toBeGreaterThan(0.5);
  });

  it("with factors keep false moderations and false cures to 5%, and give back a true cure", async () => {
    const crossed = async (answers, bias, studies) =>
      (await calibrate(checkCalibration({ game: "scene", answers: [answers], bias: [bias], games: [40], studies })))
        .conditions[0].sizes[0];
    expect((await crossed("uneven-names", 0, 40)).claims.falseModeration.ci[0]).toBeLessThanOrEqual(0.05);
    expect((await crossed("part-cure", 0.15, 20)).claims.removed.ci[0]).toBeLessThanOrEqual(0.05);
    const [refused, cured] = [await crossed("false-cure", 0, 10), await crossed("cure", 0.15, 10)];
    expect([refused.claims.falseModeration.hits, refused.claims.removed.hits]).toEqual([0, 0]);
    expect(cured.claims.removed.hits).toBeGreaterThan(7);
  });

  it("lose under 10 points of power to 5% of answers lost everywhere", async () => {
    const [whole, lossy] = [await rates("read", 0.05), await rates("lossy", 0.05)];
    expect(whole.found.share).toBeGreaterThan(0.6);
    expect(whole.found.share - lossy.found.share).toBeLessThan(0.1);
  });
});
