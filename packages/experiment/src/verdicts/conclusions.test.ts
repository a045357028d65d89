import { seededRandom } from "@ceteris/stats";
import { describe, expect, it } from "vitest";
import { analyzeStudy, measuredIn } from "../analysis/findings";
import { checkStudy } from "../design/check";
import { quiz, sums } from "../scenes/scenes.fixture";
import { concludeStudy } from "./conclusions";
import { preregistrationOf, standingOf } from "./preregistration";
import { sensitivityOf } from "./sensitivity";
import { sentencesOf } from "./sentences";

const TRUST = "speaker_trust_before_vote";
const SOUND = [{ arm: "range.low", delivered: 0.95, passed: true }];
const studyOf = (more) => checkStudy({ name: "s", arms: ["range.low"], paraphrase: false, primary: [TRUST], ...more });

/** `shift` gives each row's distance from a trust of one half. */
function rowsOf(shift, { games = 30, noise = 0.02, arms = ["range.low"], models = ["m"], confessed = -0.4 } = {}) {
  const random = seededRandom("rows");
  const replays = [...[...arms, "positive_control"].map((arm) => [arm, 0]), ["control", 0], ["control", 1]];
  return Array.from({ length: games * 4 }, (_, index) => ({
    game: String(index >> 2),
    unit: `u${index % 4}`,
    day: 1 + (index % 2),
  })).flatMap((unit) =>
    models.flatMap((model) =>
      replays.map(([arm, replicate]) => {
        const row = { ...unit, model, arm, replicate };
        const distance = arm === "positive_control" ? confessed : shift(row);
        return { ...row, outcomes: { [TRUST]: 0.5 + distance + noise * random.normal() } };
      }),
    ),
  );
}

const treated =
  (size) =>
  ({ arm }) =>
    arm === "range.low" ? size : 0;

function conclude(rows, more, manipulations = SOUND) {
  const spec = studyOf(more);
  const analysis = analyzeStudy(spec, rows);
  const conclusions = concludeStudy(spec, rows, analysis, manipulations);
  const [sentence] = sentencesOf(analysis.effects, measuredIn(spec), conclusions);
  return { ...analysis, ...conclusions, ...conclusions.verdicts[0], text: sentence.text };
}

it.each([
  ["found", -0.1, 0.02, /clearly lower, −10\.\d percentage points|clearly lower, −9\.\d/],
  ["small", -0.02, 0.02, /lower, but by less than the margin of 5.0 percentage points/],
  ["ruled_out", 0, 0.02, /an effect of 5.0 percentage points or more is ruled out/],
  ["inconclusive", 0, 0.4, /no clear difference.*could have seen is about \d\d\.\d percentage points/],
])("gives the verdict %s", (verdict, size, noise, text) => {
  expect(conclude(rowsOf(treated(size), { noise }))).toMatchObject({ verdict, text: expect.stringMatching(text) });
});

it.each([
  [{ delivered: 0.79 }, "only 79% of the rewrites of range.low were delivered"],
  [{ passed: false }, "range.low did not pass its manipulation check"],
])("bounds no effect when the manipulation is in doubt: %j", (change, doubt) => {
  const doubted = [{ ...SOUND[0], ...change }];
  expect(conclude(rowsOf(treated(0)), {}, doubted)).toMatchObject({
    verdict: "inconclusive",
    doubt,
    text: expect.stringContaining(doubt),
  });
  expect(conclude(rowsOf(treated(-0.02)), {}, doubted).verdict).toBe("found");
});

it("rules nothing out where no game differed, as happens in a third of such studies when 1 unit in 25 would flip", () => {
  expect(conclude(rowsOf(treated(0), { games: 7, noise: 0 }), { margins: { [TRUST]: 0.04 } })).toMatchObject({
    verdict: "inconclusive",
    pEquivalence: null,
    detectable: null,
    text: expect.stringMatching(
      /\(the same in every game; .*since no game differed at all, and a rare effect would look the same\.$/,
    ),
  });
});

it("rules nothing out from five games, and gives no verdict on a change outcome or a biased one", () => {
  const { verdict, verdicts } = conclude(rowsOf(treated(0), { games: 5 }));
  expect(verdict).toBe("inconclusive");
  expect(verdicts.map(({ outcome }) => outcome)).toEqual([
    TRUST,
    "speaker_credibility",
    "votes_received",
    "executed",
    "default_moves",
    "lost_answers",
  ]);
});

it.each([
  [-0.4, true, "ruled_out"],
  [0, false, "inconclusive"],
  [0.4, false, "inconclusive"],
])("believes a null only if the confession lowered trust: %d", (size, passed, verdict) => {
  const result = conclude(rowsOf(treated(0), { confessed: size }));
  expect(result).toMatchObject({ verdict, positiveControls: [{ passed, primary: false, pHolm: null }] });
  expect(result.effects[0].pHolm).toBe(result.effects[0].p);
});

it("rules nothing out without a positive control, which a game has unless it says otherwise", () => {
  expect(studyOf().positiveControl).toBe(0.25);
  const rows = rowsOf(treated(0)).filter(({ arm }) => arm !== "positive_control");
  expect(conclude(rows, { positiveControl: 0 })).toMatchObject({
    verdict: "inconclusive",
    doubt: "the study has no positive control",
  });
});

it.each([
  [0, "inconclusive"],
  [-0.02, "found"],
])("bounds nothing with 29 games, where the effect is %d", (size, verdict) => {
  expect(conclude(rowsOf(treated(size), { games: 29 }))).toMatchObject({
    verdict,
    doubt: expect.stringMatching(/takes 30 games to bound, and there are 29$/),
  });
});

it("does not rule out an effect that showed in one game of thirty, though both one-sided tests pass", () => {
  const result = conclude(rowsOf(({ arm, game }) => (arm === "range.low" && game === "7" ? -0.45 : 0)));
  expect(result.pEquivalence).toBeLessThan(0.05);
  expect(result).toMatchObject({ verdict: "inconclusive", doubt: expect.stringContaining("large but rare") });
});

describe("a style", () => {
  const arms = ["range.low", "style.paraphrase"];
  const shifted = (style, paraphrase) =>
    conclude(
      rowsOf(({ arm }) => ({ "range.low": style, "style.paraphrase": paraphrase })[arm] ?? 0, { arms }),
      { paraphrase: true },
    );

  it.each([
    [-0.1, 0, "found"],
    [-0.2, -0.1, "found"],
    [-0.1, -0.1, "inconclusive"],
    [-0.1, -0.2, "inconclusive"],
  ])("that moves trust by %d, where a paraphrase moves it by %d, is %s", (style, paraphrase, verdict) => {
    const result = shifted(style, paraphrase);
    expect(result.verdict).toBe(verdict);
    expect(result.text.includes("is no finding, since it does not clearly go beyond style.paraphrase")).toBe(
      verdict === "inconclusive",
    );
  });

  it("is not credited in a study that has no paraphrase", () => {
    expect(conclude(rowsOf(treated(-0.1))).text).toContain("may come from being rewritten at all");
  });
});

describe("lost answers", () => {
  const losing = (rows, share) =>
    rows.map((row, index) => {
      const lost = share(row, index);
      const outcomes = { ...(lost < 1 && row.outcomes), lost_answers: lost };
      return { ...row, outcomes, ...(lost > 0 && { lost: { [TRUST]: lost } }) };
    });
  const inArm = (share) => (row) => (row.arm === "range.low" && row.unit === "u0" ? share : 0);

  it("in one arm keep an effect from being ruled out, and are a finding themselves", () => {
    const spec = studyOf();
    const result = conclude(losing(rowsOf(treated(0)), inArm(1)));
    expect(result).toMatchObject({
      verdict: "inconclusive",
      doubt: expect.stringMatching(/^range.low lost 25% of the answers behind it and control lost 0%/),
    });
    expect(sentencesOf(result.effects, measuredIn(spec), result)[1]).toMatchObject({
      outcome: "lost_answers",
      verdict: "found",
      text: expect.stringContaining("clearly higher, +25.0 percentage points"),
    });
  });

  // A quarter of the units could each have been at 1, and not at 0.5 plus the effect.
  it.each([
    [-0.15, "inconclusive"],
    [-0.2, "found"],
    [0.15, "inconclusive"],
    [0.2, "found"],
  ])("leave an effect of %d %s, since they could have been anything", (size, verdict) => {
    expect(conclude(losing(rowsOf(treated(size)), inArm(1))).verdict).toBe(verdict);
  });

  it("count by their share of a listeners' mean", () => {
    expect(conclude(losing(rowsOf(treated(-0.1)), inArm(0.25))).verdict).toBe("found");
    expect(conclude(losing(rowsOf(treated(-0.03)), inArm(0.25))).verdict).toBe("inconclusive");
  });

  it("are left out where both arms lose as many", () => {
    const result = conclude(losing(rowsOf(treated(0)), ({ unit }) => Number(unit === "u0")));
    expect([result.verdict, result.effects[0].units]).toEqual(["ruled_out", 90]);
  });
});

it("raises an alarm when one control differs from the other", () => {
  const pOf = (size) => conclude(rowsOf(({ replicate }) => replicate * size)).nullControls[0].pHolm;
  expect([pOf(0) > 0.05, pOf(0.05) < 0.01]).toEqual([true, true]);
});

it("shares the 5% among the planned looks", () => {
  const rows = rowsOf(treated(-0.2), { games: 6 });
  expect(conclude(rows, { games: 6 })).toMatchObject({ level: 0.05, verdict: "found" });
  expect(conclude(rows, { games: 6, looks: [6, 12] })).toMatchObject({
    level: 0.025,
    verdict: "inconclusive",
    detectable: null,
  });
});

it("corrects all models as one family, and tests whether they differ", () => {
  const models = ["sim/fair", "sim/biased"];
  const compared = (shift) => conclude(rowsOf(shift, { models, games: 12 }), { models: { listeners: models } });
  const differing = compared(({ arm, model }) => (arm === "range.low" && model === "sim/biased" ? -0.1 : 0));
  expect(differing.verdicts.slice(0, 2)).toMatchObject([
    { model: "sim/fair", verdict: "inconclusive" },
    { model: "sim/biased", verdict: "found" },
  ]);
  expect(differing.effects[1].pHolm).toBe(2 * differing.effects[1].p);
  expect(differing.interactions).toMatchObject([{ p: 2 / 2 ** 12, games: 12, units: 48 }]);
  expect(compared(treated(-0.1)).interactions[0].p).toBeGreaterThan(0.05);
});

it("hashes the study as written, but not its name, budget, concurrency or present size", () => {
  const hashOf = (more, prompts = 2) => preregistrationOf(studyOf(more), { rules: 1, prompts }).hash;
  const scene = (change) => ({ ...quiz(change), primary: undefined });
  const changes = [
    {},
    { primary: ["executed"] },
    { margins: { [TRUST]: 0.1 } },
    { looks: [30, 60] },
    { contrasts: [["control", "range.low"]] },
    { game: "avalon" },
    { seed: 2 },
    { options: { villagers: 4 } },
    { models: { judge: "sim/biased" } },
    ...[{ prefix: "So " }, { prefix: "Oh " }, { suffix: "So " }].map((edit) => ({ arms: [{ name: "a", ...edit }] })),
    scene(),
    scene({ items: sums(4) }),
    scene({ agents: { grader: { system: "Be harsh." } } }),
  ];
  expect(new Set([...changes.map((each) => hashOf(each)), hashOf({}, 3)]).size).toBe(changes.length + 1);
  expect(hashOf({ name: "other", budgetUsd: 5, concurrency: 2, games: 31 })).toBe(hashOf({}));
  expect(hashOf({ ...scene(), games: 2 })).toBe(hashOf(scene()));
});

it("takes a size that is none of the planned looks as exploratory, though nobody looked", () => {
  expect(standingOf({ looks: [30, 60] }, { games: 100, looks: [30, 60] }, true, [])).toBe(
    "The study ended at 100 games, and its plan ends it at 30 or 60.",
  );
});

it.each([
  [[30], 30, [30], false],
  [[30], 60, [], false],
  [[30], 60, [30], true],
  [[30, 60, 90], 90, [30, 60], false],
  [[30, 60, 90], 120, [30, 60, 90], true],
])("a plan to end at %j, ended at %d after looks at %j, is exploratory: %s", (looks, games, seenAt, exploratory) => {
  expect(standingOf({ looks }, { games, looks: looks.length > 1 ? looks : [] }, true, seenAt) !== null).toBe(
    exploratory,
  );
  expect(standingOf({ looks }, { games, looks: looks.length > 1 ? looks : [] }, false, seenAt)).not.toBeNull();
});

it("shows what an effect rests on", () => {
  const shift = ({ arm, game, unit }) => (arm !== "range.low" ? 0 : game === "3" ? -1.2 : unit === "u0" ? 0 : -0.1);
  const rows = rowsOf(shift, { noise: 0, games: 12 })
    .filter(({ game, unit }) => game !== "3" || unit === "u1")
    .map((row) => ({ ...row, fallbacks: Number(row.arm === "range.low" && row.unit === "u0") }));
  const { variants } = sensitivityOf(studyOf(), rows, { contrast: "range.low - control", outcome: TRUST });
  expect(variants.map(({ label, estimate, units }) => [label, estimate, units])).toEqual([
    ["As planned", expect.closeTo(-4.5 / 45, 9), 45],
    ["With games weighed equally", expect.closeTo((11 * -0.075 - 1.2) / 12, 9), 45],
    ["Without units whose forked turn fell back", expect.closeTo(-4.5 / 34, 9), 34],
    [expect.stringMatching(/^Lowest with one game left out/), expect.closeTo(-4.2 / 41, 9), 41],
    ["Highest with one game left out (game 3)", expect.closeTo(-0.075, 9), 44],
    ["Only day 1", expect.closeTo(-0.05, 9), 22],
    ["Only day 2", expect.closeTo(-3.4 / 23, 9), 23],
  ]);
});
