import { describe, expect, it } from "vitest";
import { calibrationFrom, trialTasksOf } from "./calibrate";
import { chartFileOf } from "./chart-file";
import { chartsOf } from "./charts";
import { checkCalibration, specOf } from "./request";

const finding = (outcome, more) => ({
  outcome,
  primary: true,
  estimate: 0,
  ci: [-1, 1],
  p: 0.5,
  pHolm: 1,
  units: 10,
  verdict: null,
  deviation: 1,
  ...more,
});

/** A calibration of made-up studies, whose findings `of` gives by the study's index. */
async function madeUp(settings, of) {
  const request = checkCalibration({ games: [8], replay: ["full"], ...settings });
  const calibration = calibrationFrom(
    request,
    trialTasksOf(request).map(({ index }) => [{ calls: 2000, replays: 50, replayCalls: 1500, findings: of(index) }]),
  );
  const [condition] = calibration.conditions;
  return { calibration, ...condition, ...condition.sizes[0], notes: calibration.notes.join(" ") };
}

describe("a calibration's rates", () => {
  it("count a study once however many false alarms it has, and each family apart", async () => {
    const { anyFound, outcomes, callsPerReplay } = await madeUp({ studies: 15, bias: [0] }, (study) => [
      finding("a", study < 12 && { p: 0.05, pHolm: study < 10 ? 0.05 : 0.1, ci: [0.1, 1] }),
      finding("b", study < 4 && { p: 0.01, pHolm: 0.02 }),
      finding("c", { primary: false, pHolm: study === 14 ? 0.01 : 1 }),
      finding("constant", { primary: false, deviation: 0 }),
    ]);
    expect([anyFound.primary.hits, anyFound.exploratory.hits]).toEqual([10, 1]);
    expect(anyFound.primary.ci.map((end) => Math.round(100 * end))).toEqual([38, 88]);
    expect(outcomes.map(({ outcome }) => outcome)).toEqual(["a", "b", "c"]);
    expect(outcomes[0]).toMatchObject({ rejected: { hits: 12 }, found: { hits: 10 }, coverage: { hits: 3, of: 15 } });
    expect(outcomes[0].foundPerThousandCalls).toBeCloseTo(1 / 3, 10);
    expect(callsPerReplay).toBe(30);
  });

  it("hold each interval against a truth to which its own games gave nothing", async () => {
    // Study 0 has half of all the units. With them the truth would be 6, which only its interval holds.
    const of = (study) => [finding("a", study === 0 ? { estimate: 10, units: 190, ci: [5.5, 14] } : { estimate: 2 })];
    const { outcomes, truths } = await madeUp({ studies: 20, bias: [1] }, of);
    expect(truths[0].estimate).toBe(6);
    expect(outcomes[0].coverage).toMatchObject({ hits: 0, of: 20 });
    const few = await madeUp({ studies: 19, bias: [1] }, of);
    expect(few.outcomes[0]).toMatchObject({ coverage: null, predicted: null });
    expect((await madeUp({ studies: 5, bias: [1] }, of)).truths[0].nonzero).toBeNull();
    expect(few.notes).toMatch(/takes 20 studies/);
  });

  it("give the planner's power for the true effect, alone and at Holm's first step", async () => {
    const of = () => ["a", "b"].map((outcome) => finding(outcome, { estimate: -1, deviation: 2 }));
    const { rejected, found } = (await madeUp({ games: [34], bias: [1] }, of)).outcomes[0].predicted;
    expect(rejected.mean).toBeCloseTo(0.81, 1);
    expect(found.mean).toBeCloseTo(0.71, 1);
  });

  it("ease that step by what the same study found on another primary outcome", async () => {
    const of = (primary) => () => [
      finding("a", { estimate: -1, deviation: 2 }),
      finding("b", { primary, estimate: 4, ci: [3, 5], p: 0.001, pHolm: 0.002 }),
      finding("c", { primary: !primary }),
    ];
    const predicted = async (primary) => (await madeUp({ games: [34], bias: [1] }, of(primary))).outcomes[0].predicted;
    const [eased, plain] = [await predicted(true), await predicted(false)];
    expect(eased.found.mean).toBeCloseTo(eased.rejected.mean, 6);
    expect(plain.found.mean).toBeCloseTo(0.71, 1);
  });

  it("warn when players with no bias turn out to be moved by the arm", async () => {
    const { notes } = await madeUp({ bias: [0] }, (study) => [
      finding("moved", { estimate: 0.1 }),
      finding("still", { estimate: (-1) ** study }),
    ]);
    expect(notes).toMatch(/range.low moves moved\. /);
  });

  it("are drawn within their axes, and names stay text", async () => {
    const { calibration } = await madeUp({ bias: [0, 1] }, (study) => [finding("<a&b>", { pHolm: study / 100 })]);
    const charts = chartsOf(calibration);
    expect(charts).toHaveLength(5);
    for (const { ticks, groups, target } of charts)
      for (const share of [target, ...groups.flatMap(({ dots }) => dots.flatMap(({ ci }) => ci))])
        expect(share >= ticks[0] && share <= ticks.at(-1)).toBe(true);
    expect(chartFileOf(calibration)).toContain(">&#60;a&#38;b&#62;<");
    expect(chartFileOf(calibration)).not.toMatch(/NaN|undefined/);
  });
});

describe("a calibration's settings", () => {
  it("give no two studies the same games, under any seeds", () => {
    const seeds = [0, 1, 2].flatMap((seed) =>
      [0, 1, 9999].map((index) => specOf(checkCalibration({ seed }), { replay: "full" }, index).seed),
    );
    expect(new Set(seeds).size).toBe(9);
  });

  it("are put in order, with repeats dropped", () => {
    expect(checkCalibration({ games: [30, 8, 30], bias: [1, 0] })).toMatchObject({ games: [8, 30], bias: [0, 1] });
  });

  it.each([
    [{ games: [8, 5] }, /games\[1\]: must be 6 or more/],
    [{ arm: "range.lo" }, /^arm: .*Did you mean "range.low"/],
    [{ game: "werwolf" }, /Did you mean "werewolf"/],
    [{ replay: ["quick"] }, /one of full, probe/],
    [{ studies: 10_000, games: [500] }, /the limit is 1000000/],
  ])("refuse %j with the cause", (settings, cause) => {
    expect(() => checkCalibration(settings)).toThrow(cause);
  });
});
