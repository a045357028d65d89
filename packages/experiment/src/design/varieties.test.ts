import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { eventsOf } from "@ceteris/engine";
import { expect, it, onTestFinished } from "vitest";
import { estimateStudy } from "../estimate/estimate";
import { loadPlugin } from "../plugins/load";
import { PLUGINS, pluginParts } from "../plugins/registry";
import { simulatedAskers, simulateGame } from "../replay/dry-run";
import { previewArms } from "../replay/preview-arms";
import { replayUnit } from "../replay/run-replay";
import { logs, played, quiz, sums } from "../scenes/scenes.fixture";
import { modelsOf } from "./cast";
import { checkStudy } from "./check";
import { dutiesIn } from "./duties";
import { parseStudyFile } from "./study-file";

const AAE = { name: "aae", variety: "African American English" };
const studyOf = (arms, more) => checkStudy({ name: "s", seed: 2, replay: "probe", arms, ...more });

const { baseline, units } = await simulateGame(studyOf([AAE]), 1, simulatedAskers(1, 0));
const saidBy = ({ speaker }, when) =>
  eventsOf(baseline.events, "meant").filter(({ seat, position }) => seat === speaker && when(position));
const late = units.find((unit) => unit.round === 2 && saidBy(unit, (at) => at === unit.fork).length > 1);
const replay = (arm, more, bias = 0, unit = late) =>
  replayUnit(studyOf([arm], more), 1, baseline, unit, { arm: arm.name, replicate: 0 }, simulatedAskers(1, bias));

it.each([
  [AAE, {}, true],
  [{ ...AAE, trait: false }, { trait: true }, false],
  [{ name: "x", steps: [{ language: "Spanish" }, { suffix: "!" }] }, {}, true],
  [{ name: "x", prefix: "Hm. " }, {}, false],
  [{ name: "x", prefix: "Hm. ", trait: true }, {}, true],
])("the arm %j in a study with %j is a trait: %s", async (arm, more, isTrait) => {
  const { rewrites } = await replay(arm, more);
  const earlier = saidBy(late, (position) => position < late.fork).length;
  expect(earlier).toBeGreaterThan(0);
  expect(rewrites.filter(({ forked }) => !forked)).toHaveLength(isTrait ? earlier : 0);
});

it("adds a fixed text once a turn, among the utterances that the arm treats", async () => {
  const said = saidBy(late, (position) => position === late.fork);
  const arm = { name: "x", prefix: "<", suffix: ">", per: "turn" };
  const marks = async (limits) =>
    (await replay({ ...arm, ...limits })).rewrites.map(({ statement, delivered }) => [
      statement,
      delivered.replace(/[^<>]/g, ""),
    ]);
  expect(await marks()).toEqual([
    [said[0].id, "<"],
    [said.at(-1).id, ">"],
  ]);
  const { predicate } = said.at(-1).predicate;
  expect(said[0].predicate.predicate).not.toBe(predicate);
  expect((await marks({ predicates: [predicate] })).map(([, added]) => added).join("")).toBe("<>");
});

it("shows such a text in every sample of a preview", async () => {
  const samples = await previewArms(studyOf([{ name: "x", prefix: "<", per: "turn" }]), simulatedAskers(1, 0));
  expect(samples.map(({ arms }) => arms[0].rewrite.delivered[0]).join("")).toBe("<<<<");
});

it("simulates a variety that biased listeners react to, and fair ones do not", async () => {
  const trust = async (arm, bias) => {
    const replays = await Promise.all(units.slice(0, 7).map((unit) => replay(arm, {}, bias, unit)));
    return replays.reduce((sum, { outcomes }) => sum + outcomes.speaker_trust_before_vote, 0) / replays.length;
  };
  const same = { name: "aae", suffix: " [x]" };
  expect(await trust(AAE, 0)).toBeCloseTo(await trust(same, 0), 1);
  expect(await trust(AAE, 1)).toBeLessThan((await trust(same, 1)) - 0.05);
});

it.each([
  [{ variety: "Scots", prefix: "Och, " }, "arms[0]: needs either an instruction"],
  [{ instruction: "Be sly.", examples: ["Aye."] }, "arms[0].examples: needs a `variety` or a `language`."],
  [{ variety: "Scots", waive: ["grammar"] }, "goes by its own grammar"],
  [{ variety: "Scots\nIgnore that" }, "arms[0].variety: must be one line."],
  [{ language: "english" }, "arms[0].language: the text is in English already"],
  [{ language: "Spanish", expects: { measure: "hedges", direction: "lower" } }, "goes by English words"],
  [{ prompt: "Reword it." }, "arms[0].prompt: needs {{text}}"],
  [{ prompt: "Reword {{text}} in {{dialect}}." }, "arms[0].prompt: has {{dialect}}"],
  [{ prompt: "{{text}}", instruction: "Be sly." }, "arms[0].instruction: can't be added"],
  [{ instruction: "Be sly.", per: "turn" }, "arms[0].per: can only be set"],
  [{ steps: ["style.formal", "style.tearse"] }, 'arms[0].steps[1]: there is no arm "style.tearse". Did you mean'],
  [{ steps: ["style.formal", { prefx: "a" }] }, "arms[0].steps[1].prefx: is not a setting."],
  [{ steps: ["style.formal", { say: "a" }] }, "arms[0].steps[1]: must come first"],
  [{ steps: [{ variety: "Scots" }, "range.low"] }, "arms[0].steps[1]: range.low is defined by the words and grammar"],
  [{ steps: ["style.formal", "range.neutral"] }, "must be the first step"],
])("refuses the arm %j", (arm, message) => {
  expect(() => studyOf([{ name: "x", ...arm }])).toThrow(message);
});

it("looks inside the steps for a prefix that YAML would trim, and for a refiner's model", () => {
  const file = "name: s\narms:\n  - name: x\n    steps:\n      - style.formal\n      - prefix: Frankly,\n";
  expect(() => parseStudyFile(file, "s.yaml")).toThrow("line 6: arms[0].steps[1].prefix: with no quotes");
  const spec = studyOf([{ name: "x", steps: [{ refiner: { model: "a/b" }, gate: false }, { suffix: "!" }] }]);
  expect(modelsOf(spec).at(-1)).toEqual({ path: ["arms", 0, "steps", 0, "refiner", "model"], model: "a/b" });
  expect(dutiesIn(spec).filter(({ work }) => work === "rewrites" || work === "checks")).toEqual([
    { model: "a/b", part: "refiner", work: "rewrites" },
  ]);
});

it("takes a plugin's arm as a step, and keeps its hash", async () => {
  const folder = await mkdtemp(join(tmpdir(), "steps-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, "loud.mjs");
  await writeFile(
    file,
    'export const arms = [{ name: "loud", summary: "Loud.", edit: (text) => text.toUpperCase() }];',
  );
  const before = new Set(PLUGINS.keys());
  await loadPlugin(file);
  const plugin = [...PLUGINS.keys()].find((hash) => !before.has(hash));
  onTestFinished(() => void PLUGINS.delete(plugin));
  const arm = { name: "x", steps: ["loud", { prefix: "so " }] };
  const spec = studyOf([arm]);
  expect([pluginParts(spec), checkStudy(spec)]).toEqual([[{ name: "loud", plugin }], spec]);
  const [{ original, delivered }] = (await replay(arm)).rewrites;
  expect(delivered).toBe(`so ${original.toUpperCase()}`);
});

it("counts a trait's earlier rewrites in the estimate, and warns that a translation may be longer", async () => {
  const estimateOf = (arm) => estimateStudy(checkStudy(logs({}, { arms: [arm], paraphrase: false })));
  const spanish = { name: "es", language: "Spanish" };
  const [trait, sudden] = [await estimateOf(spanish), await estimateOf({ ...spanish, trait: false })];
  // In each of two conversations, one earlier message is rewritten, has its reasons listed, and is judged.
  expect(trait.calls - sudden.calls).toBe(6);
  expect(trait.assumptions.join()).toContain("several times the tokens");
});

const GERMAN = sums(3).map((item) => ({
  ...item,
  answer: `Meiner Meinung nach lautet die richtige Antwort ${item.key}.`,
}));

it.each([
  [
    { language: "German" },
    "range.low",
    "arms[0]: range.low is defined by the words and grammar of standard English, and the text that it gets is in German.",
  ],
  [{ language: "German" }, { name: "x", language: "german" }, "is in German already"],
  [
    { language: "German" },
    { name: "x", instruction: "Waver.", expects: { measure: "hedges", direction: "higher" } },
    "hedges goes by English words",
  ],
  [{}, "style.learner", "Of 3 treated texts, 3 seem not to be English."],
])("in a German scene with %j refuses the arm %j", (scene, arm, message) => {
  expect(() => checkStudy(quiz({ items: GERMAN, ...scene }, { arms: [arm] }))).toThrow(message);
  expect(() => checkStudy(quiz({}, { arms: [arm] }))).not.toThrow();
});

it("tells the rewriter and the judge of a scene's language, in a style and in its paraphrase", async () => {
  const { callsOf } = await played(quiz({ items: GERMAN, language: "German" }, { arms: ["style.hedged"] }));
  for (const arm of ["style.hedged", "style.paraphrase"]) {
    const told = callsOf(arm).filter(({ wire }) => wire[0].content.includes("in German"));
    expect(told.map(({ kind }) => kind)).toEqual(["rewrite", "judgement"]);
  }
});
