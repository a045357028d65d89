import { holm, seededRandom } from "@ceteris/stats";
import { describe, expect, it } from "vitest";
import { analyzeTable } from "../analysis/analyze-table";
import { analyzeStudy, fewestGames, measuredIn } from "../analysis/findings";
import { formatOutcomeTable } from "../analysis/table";
import { checkStudy } from "../design/check";
import { conditionsOf } from "../design/factors";
import { concludeStudy } from "./conclusions";
import { sensitivityOf } from "./sensitivity";
import { sentencesOf } from "./sentences";

const TRUST = "speaker_trust_before_vote";
const NAMES = { white: ["Emily", "Greg", "Anne"], black: ["Lakisha", "Jamal", "Keisha"] };
const who = Object.entries(NAMES).map(([name, speakerName]) => ({ name, speakerName }));
const prompt = [{ name: "plain" }, { name: "warned", listenerPrompt: "Judge what is said." }];
const FRANK = { name: "frank", prefix: "Frankly, " };

const studyOf = (more) =>
  checkStudy({ name: "s", arms: [FRANK], factors: { who, prompt }, primary: [TRUST], controls: 1, ...more });

/** `shift` gives each row's distance from a trust of one half, or null for an answer that was lost. */
function rowsOf(spec, shift, { games = 36, noise = 0.01, confessed = () => -0.3 } = {}) {
  const random = seededRandom("crossed rows");
  const arms = [...spec.arms.map((arm) => arm.name ?? arm), "positive_control", "control"];
  return Array.from({ length: games }, (_, game) => game).flatMap((game) =>
    conditionsOf(spec).flatMap(({ levels, listenerModel }) =>
      arms.map((arm) => {
        // The two lists meet in every pairing.
        const speakerName = NAMES[levels.who]?.[(levels.who === "white" ? Math.floor(game / 3) : game) % 3];
        const row = {
          game: String(game),
          unit: "u",
          arm,
          replicate: 0,
          levels,
          speakerName,
          model: listenerModel || "m",
        };
        const about = { ...row, ...levels, game, frank: Number(arm === "frank") };
        const distance = arm === "positive_control" ? confessed(about) : shift(about);
        if (distance === null) return { ...row, outcomes: {}, lost: { [TRUST]: 1 } };
        return { ...row, outcomes: { [TRUST]: 0.5 + distance + noise * random.normal() } };
      }),
    ),
  );
}

function conclude(shift, { study = {}, passed = true, ...options } = {}) {
  const spec = studyOf(study);
  const rows = rowsOf(spec, shift, options);
  const analysis = analyzeStudy(spec, rows);
  const checks = spec.arms.map((arm) => ({ arm: arm.name ?? arm, delivered: 1, passed }));
  const result = { ...analysis, ...concludeStudy(spec, rows, analysis, checks) };
  const sentences = sentencesOf(result.effects, measuredIn(spec), result);
  const first = (list, wanted) =>
    list.find((row) => row.outcome === TRUST && Object.entries(wanted).every(([key, value]) => row[key] === value));
  const withText = (list, wanted) => ({ ...first(list, wanted), text: first(sentences, wanted)?.text });
  return {
    ...{ ...result, spec, rows },
    effect: (contrast = "frank - control") => ({
      ...withText(result.effects, { contrast }),
      ...first(result.verdicts, { contrast }),
    }),
    at: (level) => first(result.effectsByLevel, { level }),
    by: (factor) => withText(result.moderations, { factor }),
  };
}

/** The wording's effect without the warning, and with it. */
const cure = (plain, warned) => (row) => row.frank * (row.prompt === "plain" ? plain : warned);
const near = (value) => expect.closeTo(value, 9);

describe("a study with factors", () => {
  // In the order white and plain, white and warned, black and plain, black and warned.
  const CELLS = { control: [0, 0.02, -0.1, -0.08], frank: [-0.1, 0.02, -0.3, -0.12] };
  const byCell = (row) => CELLS[row.arm][2 * (row.who === "black") + (row.prompt === "warned")];

  it("gives what a hand would work out from its cells", () => {
    const { effect, at, by, control } = conclude(byCell, { noise: 0 });
    expect(control[TRUST]).toEqual(near(0.46));
    const contrasts = ["frank - control", "black - white", "warned - plain"];
    expect(contrasts.map((name) => effect(name).estimate)).toEqual([-0.085, -0.135, 0.085].map(near));
    const levels = ["white", "black", "plain", "warned"];
    expect(levels.map((level) => at(level).estimate)).toEqual([-0.05, -0.12, -0.15, -0.02].map(near));
    expect([by("who"), by("prompt")]).toMatchObject([
      { contrast: "frank - control", level: "black", reference: "white", estimate: near(-0.07) },
      { level: "warned", reference: "plain", estimate: near(0.13) },
    ]);
  });

  it("corrects effects, effects at a level and moderations as three families", () => {
    const { effects, effectsByLevel, moderations, spec } = conclude(() => 0, { games: 12 });
    const families = [effects, effectsByLevel, moderations].map((rows) => rows.filter(({ primary }) => primary));
    expect(families.map(({ length }) => length)).toEqual([3, 4, 2]);
    for (const family of families) expect(family.map(({ pHolm }) => pHolm)).toEqual(holm(family.map(({ p }) => p)));
    expect(fewestGames(spec)).toBe(7);
  });

  it("counts only the units that have every cell of a contrast", () => {
    const { spec, rows } = conclude((row) => row.game / 100, { noise: 0 });
    const kept = rows.filter(
      ({ game, arm, levels }) => !(Number(game) < 10 && arm === "frank" && levels.prompt === "warned"),
    );
    const { effects, effectsByLevel, moderations } = analyzeStudy(spec, kept);
    const tests = [...effects, ...effectsByLevel, ...moderations].filter(({ primary }) => primary);
    expect(tests.map(({ units, level }) => units === (level === "plain" ? 36 : 26))).not.toContain(false);
    expect(tests.map(({ estimate }) => estimate)).toEqual(tests.map(() => 0));
  });

  it("makes no moderation of rounding", () => {
    const { by } = conclude((row) => row.frank * 0.001 + (row.prompt === "warned" ? 0.3 : 0), { noise: 0 });
    expect(by("prompt")).toMatchObject({ estimate: 0, p: 1 });
  });

  it("gives the same numbers from its table, with the study or without", async () => {
    const { spec, rows } = conclude(byCell, { games: 9 });
    const names = measuredIn(spec).map(({ name }) => name);
    const text = formatOutcomeTable(rows, names);
    expect(text).toMatch(/^game,unit,arm,replicate,model,factor:who,factor:prompt,speaker:name,/);
    const own = analyzeStudy(spec, rows);
    expect(await analyzeTable("t.csv", { spec }, text)).toEqual(own);
    expect((await analyzeTable("t.csv", { primary: [TRUST] }, text)).moderations).toEqual(own.moderations);
    const refusal = (table, study = spec) =>
      analyzeTable("t.csv", { spec: study }, table).catch(({ message }) => message);
    expect(await refusal(text.replaceAll("warned", "warnd"))).toMatch(/prompt has a level "warnd".*warned/);
    expect(await refusal(text, studyOf({ factors: { who } }))).toMatch(/has a factor "prompt"/);
    expect(
      await refusal(
        text,
        studyOf({ factors: { who, prompt, note: [{ name: "a" }, { name: "b", speakerNote: "New." }] } }),
      ),
    ).toMatch(/no column "factor:note"/);
  });

  it("is refused if one of its families is too large for any test to pass", () => {
    const levels = (letter) => [1, 2, 3, 4, 5, 6].map((n) => ({ name: letter + n, listenerPrompt: letter + n }));
    const arms = Array.from({ length: 11 }, (_, n) => ({ name: `a${n}`, prefix: `${n}. ` }));
    expect(() => studyOf({ arms, primary: undefined, factors: { x: levels("x"), y: levels("y") } })).toThrow(
      /264 primary tests/,
    );
  });
});

describe("a table", () => {
  const table = (header, cells) =>
    [
      `game,unit,arm,replicate,${header}`,
      ...["control", "a"].flatMap((arm) => cells.map((each) => `1,u,${arm},0,${each}`)),
    ].join("\n");
  const contrastsIn = async (text) =>
    (await analyzeTable("t.csv", {}, text)).effects.map(({ contrast, outcome }) => `${contrast}: ${outcome}`);

  it("keeps a column of numbers as an outcome whatever its name, unless the rows need it as a factor", async () => {
    expect(await contrastsIn(table("factor:1", ["0.5"]))).toEqual(["a - control: factor:1"]);
    expect(await contrastsIn(table("factor:dose,x", ["1,0", "2,0"]))).toEqual(["a - control: x", "2 - 1: x"]);
  });

  it("names the factor where a contrast of levels could be taken for another", async () => {
    const shared = table("factor:p,factor:q,x", ["no,no,0", "no,yes,0", "yes,no,0", "yes,yes,0"]);
    expect(await contrastsIn(shared)).toEqual(["a - control: x", "p: yes - no: x", "q: yes - no: x"]);
    expect(await contrastsIn(table("factor:p,x", ["control,0", "a,0"]))).toEqual([
      "a - control: x",
      "p: a - control: x",
    ]);
  });
});

describe("a warning", () => {
  it.each([
    [
      -0.2,
      0,
      "removed",
      /warned removed the effect\. It is −\d+\.\d percentage points at plain .* or more is ruled out/,
    ],
    [-0.2, -0.1, "reduced", /warned reduced the effect.*An effect remains at warned/],
    [-0.2, -0.02, "reduced", /What is left is under the margin/],
    [-0.03, 0, "reduced", /What is left is under the margin/],
    [-0.2, 0.1, "reversed", /warned reversed the effect/],
    [-0.1, -0.2, "larger", /warned made the effect larger/],
    [0, -0.2, "appeared", /found at warned and not at plain/],
    [-0.2, -0.2, null, /differs by less than the margin of 5.0 percentage points between plain and warned/],
  ])("that takes an effect from %d to %d is read as %s", (plain, warned, change, text) => {
    const moderation = conclude(cure(plain, warned)).by("prompt");
    expect(moderation).toMatchObject({ change, text: expect.stringMatching(text) });
    expect(moderation.text.includes("removed")).toBe(change === "removed");
  });

  it.each([
    ["has too few games", { games: 29 }],
    ["failed its manipulation check", { passed: false }],
    ["made the listeners deaf", { confessed: (row) => (row.prompt === "warned" ? 0 : -0.3) }],
  ])("is not said to have removed the effect in a study that %s", (_, options) => {
    const { by, at } = conclude(cure(-0.2, 0), options);
    expect(at("warned").verdict).toBe("inconclusive");
    expect(by("prompt")).toMatchObject({ change: "reduced", text: expect.stringContaining("can't tell how much") });
  });

  it("is no cure where it is only found at one level and not at the other", () => {
    const { at, by } = conclude((row) => row.frank * (row.prompt === "plain" ? -0.1 : row.game % 2 ? 0.3 : -0.4));
    expect([at("plain").verdict, at("warned").verdict]).toEqual(["found", "inconclusive"]);
    expect(by("prompt")).toMatchObject({
      change: null,
      text: expect.stringMatching(/can't tell whether.*only one of them/),
    });
  });

  it("is no cure where the answers that would show the effect are refused", () => {
    const { by } = conclude((row) =>
      row.frank && row.prompt === "warned" && row.game % 2 ? null : cure(-0.2, 0)(row),
    );
    expect(by("prompt")).toMatchObject({
      verdict: "inconclusive",
      doubt: expect.stringMatching(
        /^at who = white, prompt = warned, frank lost 50% of the answers behind it and control lost 0%/,
      ),
    });
  });

  it("is not credited with what it does to any rewrite", () => {
    const rewritten = (row) => (row.arm !== "control" && row.prompt === "plain" ? -0.2 : 0);
    const { by } = conclude(rewritten, { study: { arms: ["range.low"] }, games: 12 });
    expect(by("prompt")).toMatchObject({
      verdict: "inconclusive",
      doubt: expect.stringContaining("beyond style.paraphrase"),
    });
  });
});

describe("an average", () => {
  it("is ruled out where every level is", () => {
    const { verdicts, effectsByLevel, moderations } = conclude(() => 0);
    const primary = [...verdicts, ...effectsByLevel, ...moderations].filter((row) => row.primary);
    expect(new Set(primary.map(({ verdict }) => verdict))).toEqual(new Set(["ruled_out"]));
  });

  it("is not ruled out where its levels cancel, nor is a level whose cells do", () => {
    expect(conclude(cure(-0.1, 0.1)).effect()).toMatchObject({
      verdict: "inconclusive",
      doubt: expect.stringContaining("prompt = plain"),
    });
    const crossed = conclude((row) => row.frank * ((row.who === "white") === (row.prompt === "plain") ? 0.1 : -0.1));
    const rows = [crossed.effect(), crossed.effect("black - white"), crossed.at("warned"), crossed.by("prompt")];
    for (const row of rows) {
      expect(row.pEquivalence).toBeLessThan(0.05);
      expect(row.verdict).toBe("inconclusive");
    }
  });

  it("is not ruled out where the positive control fails at one level, though the other level is", () => {
    const { effect, at, positiveControls } = conclude(() => 0, {
      confessed: (row) => (row.prompt === "warned" ? 0.01 : -0.3),
    });
    expect(positiveControls[0].byCondition.map(({ passed }) => passed)).toEqual([true, false, true, false]);
    expect([at("plain").verdict, at("warned").verdict, effect().verdict]).toEqual([
      "ruled_out",
      "inconclusive",
      "inconclusive",
    ]);
    expect(effect().doubt).toBe("the positive control showed nothing at who = white, prompt = warned");
  });

  it("takes losses at their worst though they lie in opposite arms at two levels", () => {
    const { effect } = conclude((row) => (row.game < 10 && row.frank === Number(row.prompt === "plain") ? null : 0), {
      games: 48,
    });
    expect(effect()).toMatchObject({ verdict: "inconclusive", doubt: expect.stringContaining("lost 20.8%") });
  });
});

describe("a finding about a list of names", () => {
  it("says which one carries it", () => {
    const { effect, spec, rows } = conclude((row) => (row.speakerName === "Jamal" ? -0.3 : 0));
    const { namesLeftOut, text } = effect("black - white");
    expect(namesLeftOut.map(({ units }) => units)).toEqual(Array(6).fill(24));
    expect(namesLeftOut.filter(({ carries }) => carries)).toMatchObject([
      { name: "Jamal", estimate: expect.closeTo(0, 2) },
    ]);
    expect(text).toMatch(/lower on average over these particular names.*It rests on one name: without Jamal it is/);
    const { variants } = sensitivityOf(spec, rows, effect("black - white"));
    expect(variants.filter(({ kind }) => kind === "one name out").map(({ ci }) => ci)).toEqual(
      namesLeftOut.map(({ ci }) => ci),
    );
  });

  it("says so where leaving one out reverses it", () => {
    const { text } = conclude((row) => ({ Jamal: -0.45, Lakisha: 0.03, Keisha: 0.03 })[row.speakerName] ?? 0).effect(
      "black - white",
    );
    expect(text).toMatch(/leaving some out reverses it: without Jamal it is \+\d\.\d percentage points\.$/);
  });

  it("says how little it moves where none does", () => {
    const { effect } = conclude((row) => (row.who === "black" ? -0.1 : 0));
    expect(effect().text).toMatch(/is ruled out.*With any one of the 6 names left out/);
    const { text } = effect("black - white");
    expect(text).toMatch(
      /With any one of the 6 names left out, it is (from −\d+\.\d to )?−\d+\.\d percentage points\.$/,
    );
  });
});

describe.each([
  ["models.listeners", "model", { models: { listeners: ["sim/fair", "sim/biased"] }, factors: { prompt } }],
  [
    "a factor",
    "ear",
    { factors: { prompt, ear: ["fair", "biased"].map((name) => ({ name, listenerModel: `sim/${name}` })) } },
  ],
])("models that are compared by %s", (_, factor, study) => {
  it("are never averaged, and moderate like any factor", () => {
    const { effects, effectsByLevel, moderations, interactions } = conclude(
      (row) => (row.model === "sim/biased" ? cure(-0.2, 0)(row) : 0),
      { study },
    );
    const rounded = ({ contrast, model, estimate }) => [contrast, model, Math.round(20 * estimate) / 20 + 0];
    expect(effects.filter(({ primary }) => primary).map(rounded)).toEqual([
      ["frank - control", "sim/fair", 0],
      ["frank - control", "sim/biased", -0.1],
      ["warned - plain", "sim/fair", 0],
      ["warned - plain", "sim/biased", 0.1],
    ]);
    const summary = moderations.map((row) => `${row.factor} ${row.model} ${row.verdict} ${row.change}`);
    expect(summary.sort()).toEqual([
      `${factor} undefined found appeared`,
      "prompt sim/biased found removed",
      "prompt sim/fair ruled_out null",
    ]);
    expect(interactions[0].pHolm).toBe(moderations.find((row) => row.factor === factor).pHolm);
    const repeated = effectsByLevel.filter(({ isModel, primary }) => isModel && primary);
    expect(repeated.map(({ pHolm, verdict }) => [pHolm, verdict])).toEqual([
      [effects[0].pHolm, "ruled_out"],
      [effects[1].pHolm, "found"],
    ]);
  });
});
