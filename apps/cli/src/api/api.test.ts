import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withObjects } from "@ceteris/experiment";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { inRepository, newFolder, newHome } from "../../../../tests/home.fixture";
import { analyze, runStudy } from "./index";

const env = { CETERIS_HOME: newHome() };
const refusal = (words) => ({ code: "bad_input", message: expect.stringContaining(words) });

const ending = (words) => ({ name: "ending", summary: "Adds words.", edit: (text) => `${text} ${words}` });
const outcome = (compute) => ({ name: "mine", label: "Mine", meaning: "Mine.", scale: "count", compute });
const questions = outcome(({ replay }) => Number(replay.events.some(({ text }) => text.includes("Eh?"))));
const study = (name, more) => ({
  name,
  games: 1,
  replay: "probe",
  positiveControl: 0,
  arms: [ending("Eh?")],
  outcomes: [{ ...questions, probed: true }],
  ...more,
});

describe("arms and outcomes as objects", () => {
  it("runs them, and extends the study only with the same code", async () => {
    const first = await runStudy(study("objects", { primary: ["mine"] }), { env });
    expect(first.control.mine).toBe(0);
    expect(first.effects.filter(({ primary }) => primary)).toMatchObject([
      { contrast: "ending - control", outcome: "mine", estimate: 1, games: 1 },
    ]);

    const more = (changes) => runStudy(study("objects", { primary: ["mine"], games: 2, ...changes }), { env });
    await expect(more({ arms: [ending("No?")] })).rejects.toMatchObject(refusal("has changed"));
    const outcomes = [{ ...outcome(() => 1), probed: true }];
    await expect(more({ outcomes })).rejects.toMatchObject(refusal("has changed"));
    await expect(runStudy({ ...first.spec, games: 2 }, { env })).rejects.toMatchObject(
      refusal("passed it to runStudy"),
    );
    expect(await more({})).toMatchObject({ status: "done", counts: { games: 2 }, control: { mine: 0 } });
  });

  it("gives a function the same hash in every release", async () => {
    // Built from text, since a compiler may lay a function out anew.
    const arms = [{ name: "same", summary: "Same.", edit: new Function("text", "return text") }];
    const described = await withObjects({ arms, outcomes: [outcome(new Function("return 1"))] }, async (same) => same);
    expect(described.arms).toEqual([
      { name: "same", summary: "Same.", plugin: "2bdbf583c89bb17b77fabd9db3d3347b5e79b44e7da4e4451b82282bbced4bf0" },
    ]);
  });

  it("keeps apart two studies at once whose functions have one text", async () => {
    const constant = (value) => study(`constant-${value}`, { outcomes: [{ ...outcome(() => value), probed: true }] });
    const results = await Promise.all([3, 5].map((value) => runStudy(constant(value), { env })));
    expect(results.map(({ control }) => control.mine)).toEqual([3, 5]);
  });

  it("takes them beside a plugin's file", async () => {
    const path = join(newFolder(), "plugin.mjs");
    writeFileSync(path, 'export const arms = [{ name: "filed", summary: "Filed.", edit: (text) => text + " Eh?" }];');
    const { effects } = await runStudy(study("both", { arms: ["filed"], primary: ["mine"] }), { env, plugins: [path] });
    expect(effects.find(({ primary }) => primary)).toMatchObject({ contrast: "filed - control", estimate: 1 });
  });

  it.each([
    [{ arms: ["range.low", { ...ending("Eh?"), edit: "Eh?" }] }, "arms[1].edit: must be a function"],
    [{ arms: [{ ...ending("Eh?"), name: "range.low" }] }, "is a built-in arm"],
    [{ arms: [{ ...ending("Eh?"), edit: () => "" }] }, "must give plain text"],
    [{ outcomes: [{ ...outcome(() => Number.NaN), probed: true }] }, "gave NaN"],
    [{ outcomes: [{ ...questions, name: "day" }] }, 'outcomes[0]: the name "day" is taken'],
    [{ outcomes: [questions, outcome(() => 1)] }, 'outcomes[1]: the name "mine" is taken'],
    // An earlier study's objects can't be named.
    [{ arms: ["ending"] }, '"ending"'],
  ])("refuses bad ones before the study is stored (%#)", async (changes, words) => {
    await expect(runStudy(study("bad", changes), { env })).rejects.toMatchObject(refusal(words));
  });
});

describe("analyze", () => {
  const rows = [1, 2, 3, 4, 5, 6].flatMap((game) => [
    { game, unit: "u", arm: "control", replicate: 0, score: 0.5, note: "words" },
    { game, unit: "u", arm: "new", replicate: 0, score: 0.5 + game / 8, gap: null },
  ]);

  it("gives the effects of rows and of their file alike, and opens no database", async () => {
    const [home, path] = ["home", "rows.csv"].map((name) => join(newFolder(), name));
    vi.stubEnv("CETERIS_HOME", home);
    onTestFinished(() => void vi.unstubAllEnvs());
    const result = await analyze(rows, { primary: ["score"] });
    expect(result).toMatchObject({ control: { score: 0.5 }, skippedColumns: ["note"] });
    expect(result.effects.filter(({ primary }) => primary)).toMatchObject([
      { contrast: "new - control", estimate: 3.5 / 8, p: 2 / 2 ** 6, games: 6 },
    ]);
    const lines = rows.map(({ game, arm, score, note = "" }) => `${game},u,${arm},0,${score},${note},`);
    writeFileSync(path, ["game,unit,arm,replicate,score,note,gap", ...lines].join("\n"));
    expect(await analyze(path, { primary: ["score"] })).toEqual(result);
    expect(existsSync(home)).toBe(false);
  });

  it("takes its plan from a study, as an object or a file", async () => {
    const named = rows.map(({ score, ...row }) => ({ ...row, mine: score, votes_received: score }));
    const primaryOf = async (study) => (await analyze(named, { study })).effects.find(({ primary }) => primary);
    expect(await primaryOf(study("s", { arms: [{ ...ending("Eh?"), name: "new" }], primary: ["mine"] }))).toMatchObject(
      {
        outcome: "mine",
        estimate: 3.5 / 8,
      },
    );
    expect(await primaryOf(inRepository("examples/range.yaml"))).toMatchObject({ contrast: "range.low - control" });
  });

  it.each([
    [[...rows, rows[0]], {}, "line 2 already has game"],
    [[{ ...rows[0], outcomes: { score: 1 } }], {}, "rows[0].outcomes"],
    [rows, { contrast: [["new", "control"]] }, 'Did you mean "contrasts"?'],
    [rows, { byModel: true }, 'every row needs a "model"'],
    [rows, { control: "new", study: { name: "s", arms: ["range.low"] } }, "give it alone"],
    [[], {}, "the rows"],
  ])("refuses what it can't be sure of (%#)", async (table, options, words) => {
    await expect(analyze(table, options)).rejects.toMatchObject(refusal(words));
  });
});
